import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { trafficGraph, type Graph } from '../../server/src/generate/reorder/graph';
import type { Figures } from '../../server/src/generate/reorder/reorder';
import { gridTraffic } from '../../server/src/syntax/traffic/grid';
import type { Traffic } from '../../server/src/syntax/traffic/traffic';
import { sum } from '../../server/src/text/collections';
import { baselines, sampleTraffic, switchFile, TRAFFIC_FOLDER } from '../../test/support/traffic';
import { RANKWISE, save, SCRATCH } from './measure';
import type { Row } from './row';

interface Shape {
  readonly nodes: number;
  readonly ranksPerNode: number;
  readonly nodesPerSwitch: number;
}

interface Run {
  readonly output: string;
  readonly elapsedMs: number;
  readonly megabytes: number;
}

interface Race {
  readonly ranks: number;
  readonly figures: Figures;
  readonly time: Pick<Row, 'measured' | 'baseline'>;
  readonly megabytes: number;
}

interface Result extends Race {
  readonly name: string;
  readonly quality?: object;
}

const METIS_FLAGS = ['-ptype=rb', '-ufactor=1', '-ncuts=10', '-seed=1'];
/** METIS adds weights up in 32 bits. */
const METIS_TOTAL_WEIGHT = 1e8;
const REPEATS = 3;
/** With fewer, the time is that of Node's start-up. */
const FEWEST_TIMED_RANKS = 4096;
const MOST_MEGABYTES = 2048;
const LARGE = { grid: '64x32x32', nodes: 512, ranksPerNode: 128, nodesPerSwitch: 16 };
/** Odd, so multiplying by it shuffles a power-of-two number of ranks. */
const SHUFFLE_FACTOR = 40503;

/** Compares `rankwise reorder` with METIS, whose gpmetis must be on PATH. It prints a table of the bytes saved too. */
export function benchReorder(): Row[] {
  const samples = baselines('gpmetis-2level').map(benchSample);
  const large = benchLargeGrid();
  console.table(Object.fromEntries([...samples, large].map((result) => [result.name, printable(result)])));
  const timed = samples.filter(({ ranks }) => ranks >= FEWEST_TIMED_RANKS);
  return [
    ...timed.map(({ name, time }): Row => ({ work: `reorder ${name}`, unit: 'ms', ...time, bar: 10 })),
    { work: `${large.name}, against 2 GB`, unit: 'MB', measured: large.megabytes, baseline: MOST_MEGABYTES, bar: 1 },
  ];
}

function printable({ quality, time, megabytes }: Result): object {
  return { ...quality, 'time / gpmetis': ratio(time.measured, time.baseline), 'peak MB': megabytes };
}

function benchSample(baseline: ReturnType<typeof baselines>[number]): Result {
  const { sample, leavingNodes, leavingSwitches } = baseline;
  const result = race(join(TRAFFIC_FOLDER, sample), sampleTraffic(sample), baseline, REPEATS);
  const { figures } = result;
  const quality = {
    'node bytes / METIS': ratio(figures.leaving.node.reordered, leavingNodes),
    'switch bytes / METIS': ratio(figures.leaving.switch?.reordered ?? NaN, leavingSwitches),
  };
  return { ...result, name: sample, quality };
}

function benchLargeGrid(): Result {
  const grid = gridTraffic(LARGE.grid, false);
  const shuffle = (rank: number): number => (rank * SHUFFLE_FACTOR) % grid.ranks;
  const traffic = { ...grid, senders: grid.senders.map(shuffle), receivers: grid.receivers.map(shuffle) };
  const result = race(save('large.mtx', matrixMarket(traffic)), traffic, LARGE, 1);
  return { ...result, name: `shuffled ${LARGE.grid} grid` };
}

/** Times the whole command, start-up and reading included, against one flat run of gpmetis. */
function race(path: string, traffic: Traffic, shape: Shape, repeats: number): Race {
  const hosts = Array.from({ length: shape.nodes }, (_, node) => `n${node} slots=${shape.ranksPerNode}\n`);
  const hostfile = save('hostfile', hosts.join(''));
  const switches = save('topology.conf', switchFile(shape.nodes, shape.nodesPerSwitch));
  const options = ['--hostfile', hostfile, '--switches', switches, '--format', 'json'];
  const graphFile = save('graph', metisGraph(trafficGraph(traffic)));

  const ours = fastest(repeats, [...RANKWISE, 'reorder', path, ...options]);
  const metis = fastest(repeats, ['gpmetis', ...METIS_FLAGS, graphFile, String(shape.nodes)]);
  const { figures } = JSON.parse(ours.output) as { figures: Figures };
  const time = { measured: ours.elapsedMs, baseline: metis.elapsedMs };
  return { ranks: traffic.ranks, figures, time, megabytes: ours.megabytes };
}

function fastest(repeats: number, command: readonly string[]): Run {
  return Array.from({ length: repeats }, () => measure(command)).reduce((a, b) => (b.elapsedMs < a.elapsedMs ? b : a));
}

function measure(command: readonly string[]): Run {
  const report = join(SCRATCH, 'peak-kilobytes');
  const start = performance.now();
  const output = execFileSync('time', ['-f', '%M', '-o', report, ...command], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const elapsedMs = performance.now() - start;
  return { output, elapsedMs, megabytes: Math.round(Number(readFileSync(report, 'utf8')) / 1024) };
}

function metisGraph({ vertexCount, starts, neighbours, weights }: Graph): string {
  const scale = Math.min(1, METIS_TOTAL_WEIGHT / sum(weights, Number));
  const rows = Array.from({ length: vertexCount }, (_, vertex) => {
    const first = starts[vertex] ?? 0;
    const edges = Array.from(neighbours.subarray(first, starts[vertex + 1]), (neighbour, offset) => {
      return `${neighbour + 1} ${Math.max(1, Math.floor((weights[first + offset] ?? 0) * scale))}`;
    });
    return `${edges.join(' ')}\n`;
  });
  return `${vertexCount} ${(starts[vertexCount] ?? 0) / 2} 001\n${rows.join('')}`;
}

function matrixMarket({ ranks, senders, receivers, amounts }: Traffic): string {
  const rows = amounts.map((amount, flow) => `${(senders[flow] ?? 0) + 1} ${(receivers[flow] ?? 0) + 1} ${amount}\n`);
  return `%%MatrixMarket matrix coordinate integer general\n${ranks} ${ranks} ${rows.length}\n${rows.join('')}`;
}

function ratio(value: number, reference: number): number {
  return Number((value / reference).toFixed(3));
}
