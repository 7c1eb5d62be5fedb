import { groupBy } from '../text/collections';
import { byLevel } from './build';
import { type CpuSet, toCpuSet } from './cpu-set';
import { type Level, LEVELS } from './topology';

/** Dies and clusters are no level of ours, but they decide the logical order of what they hold. */
const GROUPINGS = [...LEVELS, 'die', 'cluster'] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** One CPU of a source that goes CPU by CPU. CPUs with the same id for a grouping share that object. */
export interface CpuRow {
  readonly cpu: number;
  readonly ids: Partial<Record<Grouping, string | number>>;
}

/** The objects of rows in any order, numbered as hwloc would: depth first, siblings by their lowest CPU. */
export function objectsOfRows(rows: readonly CpuRow[]): Record<Level, CpuSet[]> {
  const widestFirst = GROUPINGS.flatMap((grouping) => groupRows(rows, grouping)).sort(
    (left, right) => right.length - left.length,
  );
  const paths = new Map(rows.map((row): [number, number[]] => [row.cpu, []]));
  for (const object of widestFirst) {
    for (const cpu of object) paths.get(cpu)?.push(object[0] ?? cpu);
  }
  return objectsOfOrderedRows(
    [...rows].sort((left, right) => comparePaths(paths.get(left.cpu) ?? [], paths.get(right.cpu) ?? [])),
  );
}

/** The objects of rows that stand in logical order already. */
export function objectsOfOrderedRows(rows: readonly CpuRow[]): Record<Level, CpuSet[]> {
  return byLevel((level) => groupRows(rows, level));
}

function groupRows(rows: readonly CpuRow[], grouping: Grouping): CpuSet[] {
  const groups = groupBy(rows, (row) => (grouping === 'thread' ? row.cpu : row.ids[grouping]));
  groups.delete(undefined);
  return Array.from(groups.values(), (group) => toCpuSet(group.map((row) => row.cpu)));
}

function comparePaths(left: readonly number[], right: readonly number[]): number {
  const fork = left.findIndex((step, depth) => step !== right[depth]);
  return (left[fork] ?? 0) - (right[fork] ?? 0);
}
