// Compares `rankwise reorder` with METIS: npm run build && node scripts/run.mjs scripts/bench/reorder.ts
// An argument keeps only the samples whose names hold it. Needs gpmetis and GNU time on PATH.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { trafficGraph, type Graph } from '../../server/src/generate/reorder/graph';
import type { Figures } from '../../server/src/generate/reorder/reorder';
import { gridTraffic } from '../../server/src/syntax/traffic/grid';
import type { Traffic } from '../../server/src/syntax/traffic/traffic';
import { baselines, sampleTraffic, switchFile, TRAFFIC_FOLDER } from '../../test/support/traffic';

interface Shape {
  readonly nodes: number;
  readonly ranksPerNode: number;
  readonly nodesPerSwitch: number;
}

interface Run {
  readonly output: string;
  readonly seconds: number;
  readonly megabytes: number;
}

const METIS_FLAGS = ['-ptype=rb', '-ufactor=1', '-ncuts=10', '-seed=1'];
/** METIS adds weights up in 32 bits. */
const METIS_TOTAL_WEIGHT = 1e8;
const REPEATS = 3;
const LARGE = { grid: '64x32x32', nodes: 512, ranksPerNode: 128, nodesPerSwitch: 16 };
/** Odd, so multiplying by it shuffles a power-of-two number of ranks. */
const SHUFFLE_FACTOR = 40503;

const folder = mkdtempSync(join(tmpdir(), 'rankwise-bench-'));
try {
  const filter = process.argv[2] ?? '';
  const samples = baselines('gpmetis-2level').filter(({ sample }) => sample.includes(filter));
  console.table(Object.fromEntries([...samples.map(benchSample), ...(filter === '' ? [benchLargeGrid()] : [])]));
} finally {
  rmSync(folder, { recursive: true });
}

function benchSample(baseline: ReturnType<typeof baselines>[number]): [string, object] {
  const { sample, leavingNodes, leavingSwitches } = baseline;
  const { figures, costs } = race(join(TRAFFIC_FOLDER, sample), sampleTraffic(sample), baseline, REPEATS);
  const quality = {
    'node bytes / METIS': ratio(figures.leaving.node.reordered, leavingNodes),
    'switch bytes / METIS': ratio(figures.leaving.switch?.reordered ?? NaN, leavingSwitches),
  };
  return [sample, { ...quality, ...costs }];
}

function benchLargeGrid(): [string, object] {
  const grid = gridTraffic(LARGE.grid, false);
  const shuffle = (rank: number): number => (rank * SHUFFLE_FACTOR) % grid.ranks;
  const traffic = { ...grid, senders: grid.senders.map(shuffle), receivers: grid.receivers.map(shuffle) };
  const { costs } = race(save('large.mtx', matrixMarket(traffic)), traffic, LARGE, 1);
  return [`shuffled ${LARGE.grid} grid`, costs];
}

/** Times the whole command, start-up and reading included, against one flat run of gpmetis. */
function race(path: string, traffic: Traffic, shape: Shape, repeats: number): { figures: Figures; costs: object } {
  const hosts = Array.from({ length: shape.nodes }, (_, node) => `n${node} slots=${shape.ranksPerNode}\n`);
  const hostfile = save('hostfile', hosts.join(''));
  const switches = save('topology.conf', switchFile(shape.nodes, shape.nodesPerSwitch));
  const options = ['--hostfile', hostfile, '--switches', switches, '--format', 'json'];
  const graphFile = save('graph', metisGraph(trafficGraph(traffic)));

  const ours = fastest(repeats, [process.execPath, 'dist/rankwise.js', 'reorder', path, ...options]);
  const metis = fastest(repeats, ['gpmetis', ...METIS_FLAGS, graphFile, String(shape.nodes)]);
  const { figures } = JSON.parse(ours.output) as { figures: Figures };
  const seconds = Number(ours.seconds.toFixed(2));
  return {
    figures,
    costs: { seconds, 'time / gpmetis': ratio(ours.seconds, metis.seconds), 'peak MB': ours.megabytes },
  };
}

function fastest(repeats: number, command: readonly string[]): Run {
  return Array.from({ length: repeats }, () => measure(command)).reduce((a, b) => (b.seconds < a.seconds ? b : a));
}

function measure(command: readonly string[]): Run {
  const report = join(folder, 'peak-kilobytes');
  const start = performance.now();
  const output = execFileSync('time', ['-f', '%M', '-o', report, ...command], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - start) / 1000;
  return { output, seconds, megabytes: Math.round(Number(readFileSync(report, 'utf8')) / 1024) };
}

function metisGraph({ vertexCount, starts, neighbours, weights }: Graph): string {
  const scale = Math.min(1, METIS_TOTAL_WEIGHT / weights.reduce((sum, weight) => sum + weight));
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

function save(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function ratio(value: number, reference: number): number {
  return Number((value / reference).toFixed(3));
}
