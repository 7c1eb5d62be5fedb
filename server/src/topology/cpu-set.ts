import { LIMITS } from '../text/limits';
import { expandRanges, formatRange, type NumberRange, rangesOf } from '../text/ranges';
import { lastIndexAtMost } from '../text/search';

/** The kernel's CPU numbers, ascending and without repeats. */
export type CpuSet = readonly number[];

const BITS_PER_DIGIT = 4;

export function toCpuSet(cpus: Iterable<number>): CpuSet {
  return [...new Set(cpus)].sort((left, right) => left - right);
}

/** Both ends included; empty when `last` is below `first`. */
export function range(first: number, last: number): CpuSet {
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
}

export function union(left: CpuSet, right: CpuSet): CpuSet {
  return unionAll([left, right]);
}

export function unionAll(sets: Iterable<CpuSet>): CpuSet {
  const cpus = new Set<number>();
  for (const set of sets) {
    for (const cpu of set) cpus.add(cpu);
  }
  return toCpuSet(cpus);
}

export function intersection(left: CpuSet, right: CpuSet): CpuSet {
  if (left.length > right.length) return intersection(right, left);
  return left.filter((cpu) => hasCpu(right, cpu));
}

export function difference(set: CpuSet, removed: CpuSet): CpuSet {
  return set.filter((cpu) => !hasCpu(removed, cpu));
}

export function overlaps(left: CpuSet, right: CpuSet): boolean {
  if (left.length > right.length) return overlaps(right, left);
  return left.some((cpu) => hasCpu(right, cpu));
}

export function isSubset(part: CpuSet, whole: CpuSet): boolean {
  return part.length <= whole.length && part.every((cpu) => hasCpu(whole, cpu));
}

export function equals(left: CpuSet, right: CpuSet): boolean {
  return left === right || (left.length === right.length && left.every((cpu, index) => cpu === right[index]));
}

export function hasCpu(set: CpuSet, cpu: number): boolean {
  return set[lastIndexAtMost(set, cpu, Number)] === cpu;
}

/** Reads `0-3,8`; blank text is the empty set. Undefined for a malformed item, a falling range or a CPU past the limit. */
export function parseCpuList(text: string): CpuSet | undefined {
  if (text.trim() === '') return [];
  const ranges: NumberRange[] = [];
  for (const item of text.split(',')) {
    const match = /^(\d+)(?:-(\d+))?$/.exec(item.trim());
    if (!match) return undefined;
    const first = Number(match[1]);
    const last = Number(match[2] ?? first);
    if (last < first || last >= LIMITS.cpus) return undefined;
    ranges.push({ first, last });
  }
  return expandRanges(ranges);
}

/** Writes `0-3,8`. It suits any ascending numbers, such as cores or ranks. */
export function formatCpuList(cpus: CpuSet): string {
  return rangesOf(cpus).map(formatRange).join(',');
}

/** Reads a mask in which bit b is CPU b, with or without `0x`. Undefined when malformed or past the limit. */
export function parseHexMask(text: string): CpuSet | undefined {
  const digits = /^(?:0x)?([\da-f]+)$/i.exec(text)?.[1]?.replace(/^0+/, '');
  if (digits === undefined || digits.length * BITS_PER_DIGIT > LIMITS.cpus) return undefined;
  const cpus: number[] = [];
  for (let place = 0; place < digits.length; place++) {
    const digit = parseInt(digits.charAt(digits.length - 1 - place), 16);
    for (let bit = 0; digit >> bit !== 0; bit++) {
      if ((digit >> bit) & 1) cpus.push(place * BITS_PER_DIGIT + bit);
    }
  }
  return cpus;
}

/** Writes `0x10f`. */
export function formatHexMask(cpus: CpuSet): string {
  return `0x${cpus.reduce((mask, cpu) => mask | (1n << BigInt(cpu)), 0n).toString(16)}`;
}
