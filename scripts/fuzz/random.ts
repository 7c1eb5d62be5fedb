import { unsafeUniformIntDistribution, xoroshiro128plus, type RandomGenerator } from 'pure-rand';

/** The same choices for the same seed, on every machine. */
export class Random {
  private readonly generator: RandomGenerator;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    // The first numbers of neighbouring seeds are alike.
    this.generator.unsafeJump?.();
  }

  upTo(highest: number): number {
    return unsafeUniformIntDistribution(0, highest, this.generator);
  }

  oneIn(count: number): boolean {
    return this.upTo(count - 1) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new Error('There is nothing to pick from.');
    return items[this.upTo(items.length - 1)] as Item;
  }
}
