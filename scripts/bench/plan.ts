import { statSync } from 'node:fs';
import { join } from 'node:path';
import { costOf, lines, median, RANKWISE, save, SCRATCH, type Cost } from './measure';
import type { Row } from './row';

const HOSTS = 8192;
const CORES = 128;
const REPEATS = 3;
const MOST_MEGABYTES = 1024;
/** The plan's own heading, which the baseline lacks, is shorter than this. */
const HEADING_BYTES = 1000;

const PLAIN_WRITER = `
  const ranks = Array.from({ length: ${HOSTS * CORES} }, (_, rank) => (
    { rank, host: 'node' + Math.floor(rank / ${CORES}), cpus: [rank % ${CORES}] }
  ));
  process.stdout.write(JSON.stringify({ launches: [{ ranks }] }));
`;

export function benchPlan(): Row[] {
  save(
    'hosts',
    lines(HOSTS, (host) => `node${host} slots=${CORES}`),
  );
  save('job.sh', `mpirun -np ${HOSTS * CORES} --hostfile hosts --map-by core --bind-to core ./app\n`);
  const plan = [...RANKWISE, 'plan', 'job.sh', '--format=json', '--mpi=openmpi@5.0', '--topology=kunpeng920-2x64'];
  const pairs = Array.from({ length: REPEATS }, () => ({
    ours: costOf(plan, 'ours.json'),
    plain: costOf([process.execPath, '-e', PLAIN_WRITER], 'plain.json'),
  }));
  const sizeOf = (name: string): number => statSync(join(SCRATCH, name)).size;
  if (Math.abs(sizeOf('ours.json') - sizeOf('plain.json')) > HEADING_BYTES) throw new Error('The two outputs differ.');
  const typical = (side: 'ours' | 'plain', cost: keyof Cost): number => median(pairs.map((pair) => pair[side][cost]));
  const time = { measured: typical('ours', 'elapsedMs'), baseline: typical('plain', 'elapsedMs') };
  const memory = { measured: typical('ours', 'megabytes'), baseline: MOST_MEGABYTES };
  return [
    { work: 'plan of 1,048,576 ranks as JSON', unit: 'ms', ...time, bar: 5 },
    { work: 'its memory, against 1 GB', unit: 'MB', ...memory, bar: 1 },
  ];
}
