/** Evenly spaced ranks. Launchers deal ranks in blocks or in turn, so a host's ranks are usually one run. */
export type RankRun = readonly [first: number, step: number, count: number];

/** Shorter runs with gaps read better as plain numbers. */
const SHORTEST_ABBREVIATED_RUN = 5;

export function toRuns(ranks: readonly number[]): RankRun[] {
  const runs: [first: number, step: number, count: number][] = [];
  for (const rank of ranks) {
    const run = runs.at(-1);
    if (run?.[2] === 1) run[1] = rank - run[0];
    if (run && rank === run[0] + run[1] * run[2]) run[2]++;
    else runs.push([rank, 1, 1]);
  }
  return runs;
}

export function expandRuns(runs: readonly RankRun[]): number[] {
  return runs.flatMap(([first, step, count]) => Array.from({ length: count }, (_, index) => first + index * step));
}

/** "0-3,8" or "0,4,…,96" */
export function formatRuns(runs: readonly RankRun[]): string {
  return runs.map(formatRun).join(',');
}

/** "rank 3", "ranks 0-3" */
export function nameRanks(runs: readonly RankRun[]): string {
  return `${runs.length === 1 && runs[0]?.[2] === 1 ? 'rank' : 'ranks'} ${formatRuns(runs)}`;
}

function formatRun(run: RankRun): string {
  const [first, step, count] = run;
  const last = first + step * (count - 1);
  if (step === 1 && count > 1) return `${first}-${last}`;
  return count < SHORTEST_ABBREVIATED_RUN ? expandRuns([run]).join(',') : `${first},${first + step},…,${last}`;
}
