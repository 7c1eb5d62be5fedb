// Times the check of ever larger rank tables against a plain parse: node scripts/run.mjs scripts/bench/rank-table.ts
import { parseTree } from 'jsonc-parser';
import { check } from '../../test/support/project';
import { rankTable } from './workloads';

const RANK_COUNTS = [1024, 4096, 16384];
const REPEATS = 3;

console.table(
  RANK_COUNTS.map((ranks) => {
    const text = rankTable(ranks);
    const checking = fastest(() => check({ 'rank_table.json': text }));
    const parsing = fastest(() => parseTree(text));
    return { ranks, 'check, ms': Math.round(checking), 'check / jsonc-parser': (checking / parsing).toFixed(1) };
  }),
);

/** In milliseconds. */
function fastest(work: () => unknown): number {
  const times = Array.from({ length: REPEATS }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.min(...times);
}
