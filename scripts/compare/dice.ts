import { unsafeUniformIntDistribution, xoroshiro128plus } from 'pure-rand';

/** Random choices that a seed repeats. */
export class Dice {
  private readonly generator;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
    // The first numbers of neighbouring seeds are alike.
    this.generator.unsafeJump?.();
  }

  between(lowest: number, highest: number): number {
    return unsafeUniformIntDistribution(lowest, highest, this.generator);
  }

  percent(chance: number): boolean {
    return this.between(1, 100) <= chance;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)] as T;
  }

  /** Picks among `[weight, item]` pairs. */
  weighted<T>(choices: readonly (readonly [number, T])[]): T {
    return this.pick(choices.flatMap(([weight, item]) => this.several(weight, () => item)));
  }

  several<T>(count: number, make: (index: number) => T): T[] {
    return Array.from({ length: count }, (_, index) => make(index));
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }
}
