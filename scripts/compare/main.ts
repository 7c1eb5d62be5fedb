// Compares Rankwise's predictions with a real launcher's placements: npm run compare -- --help
import { Argument, InvalidArgumentError, program } from 'commander';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseTopology } from '../../server/src/topology/parse';
import type { Topology } from '../../server/src/topology/topology';
import { hydraLaunches } from './hydra-launches';
import { openMpiLaunches } from './openmpi-launches';
import { disagreement, predict } from './prediction';
import { record } from './real-launcher';
import type { Recording } from './recording';

const TOPOLOGY_FOLDER = 'test/data/topologies';
const REQUIRED_PERCENT = 99;
const OPEN_MPI = { recorder: 'scripts/compare/record-openmpi', generate: openMpiLaunches };
const HYDRA = { recorder: 'scripts/compare/record-hydra', generate: hydraLaunches };
const LAUNCHERS = {
  'openmpi@4.1': { ...OPEN_MPI, path: 'mpirun' },
  'openmpi@5.0': { ...OPEN_MPI, path: '.tools/openmpi5/bin/mpirun' },
  'intelmpi@2021': { ...HYDRA, path: '.tools/intelmpi/bin/mpiexec' },
  'mpich@5.0': { ...HYDRA, path: '.tools/mpich/bin/mpiexec' },
};

interface Options {
  readonly seed: number;
  readonly count: number;
  readonly launcher?: string;
}

await program
  .name('npm run compare --')
  .description('Run random launches through a real launcher and through the built CLI, and list where they differ.')
  .addArgument(new Argument('<dialect>').choices(Object.keys(LAUNCHERS)))
  .option('--seed <number>', 'which launches to generate', wholeNumber, 1)
  .option('--count <number>', 'how many', wholeNumber, 600)
  .option('--launcher <path>', 'the real launcher, if it is not where .ci/run installs it')
  .action(compare)
  .parseAsync();

async function compare(dialect: keyof typeof LAUNCHERS, { seed, count, launcher }: Options): Promise<void> {
  const { generate, recorder, path } = LAUNCHERS[dialect];
  const topologies = sampleTopologies();
  const real = launcher ?? path;
  const cacheFile = join('out/compare', `${dialect}-${encodeURIComponent(real)}.jsonl`);
  const requests = generate(dialect, topologies, seed, count);
  const recordings = await record(requests, [recorder, real, '--topologies', TOPOLOGY_FOLDER], cacheFile);
  const answered = recordings.filter(({ ranks, refused }) => ranks ?? refused);
  const reports = topologies.flatMap((topology) => disagreementsOn(topology, dialect, answered));
  for (const report of reports) console.log(report);

  const agreed = answered.length - reports.length;
  const started = answered.filter(({ ranks }) => ranks).length;
  const share = (part: number): string => `${part} (${((100 * part) / answered.length).toFixed(1)}%)`;
  console.log(`${dialect}, seed ${seed}: the launcher answered ${answered.length} of ${count} launches.`);
  console.log(`Of those, ${share(started)} really start and ${share(agreed)} agree.`);
  if (answered.length === 0 || 100 * agreed < REQUIRED_PERCENT * answered.length) process.exitCode = 1;
}

function disagreementsOn(topology: Topology, dialect: string, recordings: readonly Recording[]): string[] {
  const own = recordings.filter((recording) => recording.topology === topology.name);
  if (own.length === 0) return [];
  const predictions = predict(own, dialect, join(TOPOLOGY_FOLDER, `${topology.name}.xml`));
  return own.flatMap((recording) => {
    const difference = disagreement(recording, predictions.get(recording.id), topology);
    const files = Object.entries(recording.files).map(([name, text]) => `${name}: ${JSON.stringify(text)}`);
    const heading = `${recording.id} on ${topology.name}`;
    return difference === undefined ? [] : [[heading, recording.command, ...files, difference, ''].join('\n')];
  });
}

function sampleTopologies(): Topology[] {
  return readdirSync(TOPOLOGY_FOLDER)
    .filter((file) => file.endsWith('.xml'))
    .sort()
    .map((file) => parseTopology(basename(file, '.xml'), readFileSync(join(TOPOLOGY_FOLDER, file), 'utf8')));
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}
