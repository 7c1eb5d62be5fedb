import { InputError } from '../text/input-error';
import { LIMITS } from '../text/limits';
import { shown } from '../text/value';
import type { HostParts } from './build';
import { type CpuRow, type Grouping, objectsOfRows } from './cpu-rows';
import { range } from './cpu-set';

const GROUPING_OF_TYPE: readonly (readonly [RegExp, Grouping])[] = [
  [/^(pack(age)?|socket)s?$/, 'package'],
  [/^(numa|node|numanode)s?$/, 'numa'],
  [/^dies?$/, 'die'],
  [/^(group\d*|cluster|module|tile)s?$/, 'cluster'],
  [/^l3[ud]?(cache)?$/, 'l3'],
  [/^l2[ud]?(cache)?$/, 'l2'],
  [/^l1[ud]?(cache)?$/, 'l1'],
  [/^cores?$/, 'core'],
  [/^(pu|thread|hwthread)s?$/, 'thread'],
];
const MOST_TIERS = 64;
const IGNORED_TYPE = /^(machine|l[45][ud]?(cache)?|l\di(cache)?)$/;
/** `core:4(attributes)`, or a memory in brackets. */
const ITEM = /^(?:([a-z]\w*):(\d+)(?:\(([^()]*)\))?|\[(?:numa|node)[^\]]*\])$/;

interface Tier {
  readonly grouping: Grouping | undefined;
  /** Objects of this tier in the whole host. */
  readonly total: number;
  readonly indexes?: string;
}

/** One digit of the kernel's CPU number: it goes up every `step` logical CPUs, and wraps at `count`. */
interface Digit {
  readonly step: number;
  readonly count: number;
}

/** Whether text starts like `package:2 core:8 pu:2`, and so is a description rather than a file's name. */
export function isSyntheticDescription(text: string): boolean {
  return /^(\[|[a-z]\w*:\d)/i.test(text.trim());
}

/** Reads a description in the style of hwloc's synthetic topologies, such as `lstopo --of synthetic` prints. */
export function readSynthetic(description: string): HostParts {
  const tiers = readTiers(description);
  const cpuCount = tiers.at(-1)?.total ?? 1;
  const indexes = tiers.find((tier) => tier.grouping === 'thread')?.indexes;
  const cpus = indexes === undefined ? range(0, cpuCount - 1) : readIndexes(indexes, tiers, cpuCount);
  const rows = cpus.map((cpu, logical): CpuRow => {
    const ids: CpuRow['ids'] = {};
    for (const { grouping, total } of tiers) {
      if (grouping) ids[grouping] = Math.floor((logical * total) / cpuCount);
    }
    return { cpu, ids };
  });
  return { objects: objectsOfRows(rows) };
}

function readTiers(description: string): Tier[] {
  const tiers: Tier[] = [];
  for (const item of description.toLowerCase().match(/\[[^[\]]*\]|[^\s(]+(?:\([^()]*\))?|\S/g) ?? []) {
    if (tiers.length === MOST_TIERS) throw new InputError(`it has more than ${MOST_TIERS} levels`);
    const tier = readTier(item, tiers.at(-1)?.total ?? 1);
    const isMemory = item.startsWith('[');
    if (!isMemory) checkOrder(item, tier, tiers);
    tiers.push(tier);
  }
  return tiers;
}

function readTier(item: string, parentTotal: number): Tier {
  const match = ITEM.exec(item);
  if (!match) throw new InputError(`"${shown(item)}" is not of the form type:count, as in "package:2 core:16 pu:2"`);
  const [, type = 'numa', count = '1', attributes = ''] = match;
  const grouping = groupingOf(type);
  if (!grouping && !IGNORED_TYPE.test(type)) {
    throw new InputError(`"${shown(type)}" is not one of package, die, group, numa, l3, l2, l1, core and pu`);
  }
  const total = parentTotal * Number(count);
  if (total === 0) throw new InputError(`the count in "${shown(item)}" must be at least 1`);
  if (total > LIMITS.cpus) throw new InputError(`"${shown(item)}" brings it past the limit of ${LIMITS.cpus} CPUs`);
  return { grouping, total, indexes: /indexes=(\S*)/.exec(attributes)?.[1] };
}

function checkOrder(item: string, { grouping }: Tier, above: readonly Tier[]): void {
  const isAbove = (other: Grouping | undefined): boolean => above.some((tier) => tier.grouping === other);
  if (grouping && grouping !== 'cluster' && isAbove(grouping)) throw new InputError(`"${shown(item)}" repeats a level`);
  if (isAbove('thread') || (grouping === 'package' && isAbove('core'))) {
    throw new InputError(`"${shown(item)}" is out of order: go from the widest level to the narrowest`);
  }
}

function groupingOf(type: string): Grouping | undefined {
  return GROUPING_OF_TYPE.find(([pattern]) => pattern.test(type))?.[1];
}

/** The kernel's number for each logical CPU: from a list, from steps (`2*16:1*2`) or from types (`core:pu`). */
function readIndexes(indexes: string, tiers: readonly Tier[], cpuCount: number): readonly number[] {
  const cpus = /^[\d,]+$/.test(indexes)
    ? indexes.split(',').map(Number)
    : interleave(readDigits(indexes.split(':', MOST_TIERS), tiers, cpuCount), cpuCount);
  if (cpus.length !== cpuCount || new Set(cpus).size !== cpuCount || !cpus.every((cpu) => cpu < LIMITS.cpus)) {
    throw new InputError(`"indexes=${shown(indexes)}" does not give each of the ${cpuCount} CPUs a number of its own`);
  }
  return cpus;
}

function readDigits(words: readonly string[], tiers: readonly Tier[], cpuCount: number): Digit[] {
  const totals = words.map((word) => tiers.find((tier) => tier.grouping && tier.grouping === groupingOf(word))?.total);
  return words.map((word, position) => {
    const total = totals[position];
    if (total === undefined) {
      const [step = NaN, count = NaN] = word.split('*').map(Number);
      return { step, count };
    }
    const widerTotal = Math.max(1, ...totals.map((other = 0) => (other < total ? other : 0)));
    return { step: cpuCount / total, count: total / widerTotal };
  });
}

/** The first digit is the lowest. Like hwloc, this supplies a last digit for the CPUs that still share a number. */
function interleave(digits: readonly Digit[], cpuCount: number): number[] {
  const covered = digits.reduce((product, digit) => product * digit.count, 1);
  const complete = [...digits, { step: 1, count: Math.floor(cpuCount / covered) }];
  return range(0, cpuCount - 1).map((logical) =>
    complete.reduceRight((cpu, { step, count }) => cpu * count + (Math.floor(logical / step) % count), 0),
  );
}
