import { lazy } from '../../../text/collections';
import { LIMITS } from '../../../text/limits';
import type { CpuSet } from '../../../topology/cpu-set';
import type { Stretch } from '../../grammar';

/** A stretch of a value that stands for some CPUs. */
export interface CpuItem extends Stretch {
  /** Expanded on first use, since a short text can name thousands. */
  readonly cpus: () => CpuSet;
}

export interface CpuRange {
  readonly first: number;
  readonly last: number;
  /** What follows the range. Hydra reads numbers as C does, so it stops there without complaint. */
  readonly rest: string;
}

/** `3` or `3-5`. A missing number counts as 0. */
export function readCpuRange(text: string): CpuRange {
  const [matched = '', first = '', last = first] = /^\s*(\d*)(?:-(\d*))?/.exec(text) ?? [];
  return { first: Number(first), last: Number(last), rest: text.slice(matched.length).trim() };
}

export function cpuItem({ start, end }: Stretch, ranges: readonly CpuRange[]): CpuItem {
  return { start, end, cpus: lazy(() => cpusOfRanges(ranges)) };
}

/** Every number past the limit becomes the limit itself, which is a CPU that no host has. */
export function cpusOfRanges(ranges: readonly CpuRange[]): CpuSet {
  const cpus: number[] = [];
  for (const { first, last } of [...ranges].sort((left, right) => left.first - right.first)) {
    const from = Math.max(Math.min(first, LIMITS.cpus), (cpus.at(-1) ?? -1) + 1);
    for (let cpu = from; cpu <= Math.min(last, LIMITS.cpus); cpu++) cpus.push(cpu);
  }
  return cpus;
}

/** The number that C's `atoi` reads. */
export function leadingInteger(text: string): number {
  return Number(/^\s*[-+]?\d+/.exec(text)?.[0] ?? 0);
}
