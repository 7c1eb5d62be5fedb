// Times the check of ever larger rank tables against a plain parse: node scripts/run.mjs scripts/bench/rank-table.ts
import { parseTree } from 'jsonc-parser';
import { generateRankTable } from '../../server/src/generate/ascend/rank-table';
import { check } from '../../test/support/project';

const DEVICES_PER_SERVER = 8;
const RANK_COUNTS = [1024, 4096, 16384];
const REPEATS = 3;

console.table(
  RANK_COUNTS.map((ranks) => {
    const text = tableOf(ranks);
    const checking = fastest(() => check({ 'rank_table.json': text }));
    const parsing = fastest(() => parseTree(text));
    return { ranks, 'check, ms': Math.round(checking), 'check / jsonc-parser': (checking / parsing).toFixed(1) };
  }),
);

function tableOf(ranks: number): string {
  const servers = Array.from({ length: ranks / DEVICES_PER_SERVER }, (_, server) => {
    const network = `fd00::${server.toString(16)}`;
    const lines = Array.from({ length: DEVICES_PER_SERVER }, (_, device) => `address_${device}=${network}:${device}`);
    return { host: `node-${server}`, hccnConf: lines.join('\n') };
  });
  return generateRankTable(servers);
}

/** In milliseconds. */
function fastest(work: () => unknown): number {
  const times = Array.from({ length: REPEATS }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.min(...times);
}
