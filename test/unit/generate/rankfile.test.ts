import { expect, test } from 'vitest';
import { slotsFor, writeRankfile } from '../../../server/src/generate/rankfile';
import { sampleTopology } from '../../support/topologies';

test('ranks are written in order, with plain slot lists', () => {
  const rows = [
    { host: 'aa', slots: [2] },
    { host: 'bb', slots: [0, 1, 2, 5] },
  ];
  expect(writeRankfile(rows, 'core')).toBe('rank 0=aa slot=2\nrank 1=bb slot=0-2,5\n');
  expect(writeRankfile(rows, 'thread')).toMatch(/^#.*--use-hwthread-cpus.*\nrank 0=/);
});

test.each([
  ['xeon-2x6-interleaved', [4], 'core', [2]],
  ['xeon-2x8-smt', [2, 18], 'core', [2]],
  ['xeon-2x8-smt', [2], 'core', undefined],
  ['xeon-2x8-smt', [18], 'thread', [5]],
  ['xeon-2x12', [23, 24], 'core', undefined],
  ['xeon-2x12', [], 'core', undefined],
])('on %s, CPUs %j as %s slots are %j', (topology, cpus, unit, slots) => {
  expect(slotsFor(cpus, sampleTopology(topology), unit)).toEqual(slots);
});
