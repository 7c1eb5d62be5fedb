import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../../server/src/text/limits';
import * as cpuSet from '../../../server/src/topology/cpu-set';

const { formatCpuList, formatHexMask, parseCpuList, parseHexMask, range } = cpuSet;
const sets = fc.array(fc.nat(70)).map(cpuSet.toCpuSet);
const SEEDED = { seed: 1 };

describe('CPU sets', () => {
  it('agree with plain array searches', () => {
    const property = fc.property(sets, sets, (left, right) => {
      const common = left.filter((cpu) => right.includes(cpu));
      expect(cpuSet.intersection(left, right)).toEqual(common);
      expect(cpuSet.difference(left, right)).toEqual(left.filter((cpu) => !right.includes(cpu)));
      expect(cpuSet.union(left, right)).toEqual(range(0, 70).filter((cpu) => [...left, ...right].includes(cpu)));
      expect(cpuSet.overlaps(left, right)).toBe(common.length > 0);
      expect(cpuSet.isSubset(left, right)).toBe(common.length === left.length);
      expect(cpuSet.equals(left, common)).toBe(common.length === left.length);
    });
    fc.assert(property, SEEDED);
  });

  it('survive being written as a list or a mask', () => {
    const property = fc.property(sets, (cpus) => {
      expect(parseCpuList(formatCpuList(cpus))).toEqual(cpus);
      expect(parseHexMask(formatHexMask(cpus))).toEqual(cpus);
    });
    fc.assert(property, SEEDED);
  });

  it('are written in the usual forms', () => {
    expect(formatCpuList([0, 1, 2, 3, 8])).toBe('0-3,8');
    expect(formatHexMask([0, 1, 2, 3, 8])).toBe('0x10f');
  });

  it('are read from lists in any order, with repeats and blanks', () => {
    expect(parseCpuList('8, 2-4,0-3 ')).toEqual([0, 1, 2, 3, 4, 8]);
  });

  it.each(['3-1', '1,,2', '1-', 'a', '-1', `0-${LIMITS.cpus}`, '0-99999999999'])('reject the list %s', (text) => {
    expect(parseCpuList(text)).toBeUndefined();
  });

  it('reject a malformed mask, and one past the limit', () => {
    expect(['', '0x', '0xg', formatHexMask([LIMITS.cpus])].map(parseHexMask)).toEqual(Array(4).fill(undefined));
    expect(parseHexMask(formatHexMask([LIMITS.cpus - 1]))).toEqual([LIMITS.cpus - 1]);
  });
});
