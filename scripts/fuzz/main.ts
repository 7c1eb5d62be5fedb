import { inspect } from 'node:util';
import { Command, InvalidArgumentError, Option } from 'commander';
import { sum } from '../../server/src/text/collections';
import { fuzz, processorMs, type Failure } from './fuzz';
import { TARGETS } from './targets';

interface Options {
  readonly seed: number;
  readonly inputs: number;
  readonly target?: readonly string[];
  readonly stretch?: boolean;
  readonly slowMs: number;
}

const options = new Command('npm run fuzz --')
  .description('feed mutated samples to every parser and editor feature')
  .option('--seed <number>', 'the same seed gives the same inputs', wholeNumber, 1)
  .option('--inputs <number>', 'how many, shared among the targets', wholeNumber, 1_000_000)
  .addOption(new Option('--target <names...>', 'only these').choices(TARGETS.map(({ name }) => name)))
  .option('--stretch', 'repeat one piece of each input thousands of times')
  .option('--slow-ms <number>', 'the processor time past which an input is a fault', wholeNumber, 2000)
  .parse()
  .opts<Options>();

const targets = TARGETS.filter(({ name }) => options.target?.includes(name) ?? true);
const shares = sum(targets, ({ share }) => share);
for (const target of targets) {
  const inputs = Math.ceil((options.inputs * target.share) / shares);
  const start = processorMs();
  let failures = 0;
  for (const failure of fuzz(target, { ...options, inputs })) {
    console.log(describe(failure));
    failures++;
    process.exitCode = 1;
  }
  console.log(`${target.name}: ${inputs} inputs, ${failures} failures, ${Math.round(processorMs() - start)} ms`);
}

function describe(failure: Failure): string {
  // A stretched input is shown as the piece that it repeats.
  const text = failure.text.replace(
    /(.{1,40}?)\1{50,}/gs,
    (run, piece: string) => `«${piece}»×${run.length / piece.length}`,
  );
  return inspect({ ...failure, text }, { depth: 4, breakLength: Infinity, compact: true, maxStringLength: 1000 });
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}
