import { describe, expect, it } from 'vitest';
import { range } from '../../../server/src/topology/cpu-set';
import {
  indexesOverlapping,
  indexOfObjectHolding,
  inLogicalOrder,
  objectHolding,
  objectsInside,
  objectsOverlapping,
} from '../../../server/src/topology/queries';
import { sampleTopology } from '../../support/topologies';

const smt = sampleTopology('xeon-2x8-smt');
const interleaved = sampleTopology('xeon-2x6-interleaved');

describe('topology queries', () => {
  it('finds the object that holds a CPU', () => {
    expect(objectHolding(smt, 'core', 18)).toEqual([2, 18]);
    expect(indexOfObjectHolding(interleaved, 'core', 4)).toBe(2);
    expect(objectHolding(sampleTopology('kunpeng920-2x64'), 'numa', 127)).toEqual(range(96, 127));
  });

  it('finds nothing for a CPU that the host lacks', () => {
    expect(objectHolding(smt, 'core', 32)).toBeUndefined();
    expect(indexesOverlapping(smt, 'package', [8, 99])).toEqual([1]);
  });

  it('tells objects inside a set from those that touch it', () => {
    expect(objectsInside(smt, 'core', [0, 1, 16])).toEqual([[0, 16]]);
    expect(objectsOverlapping(smt, 'core', [0, 1, 16]).flat()).toEqual([0, 16, 1, 17]);
  });

  it('lists CPUs depth first', () => {
    expect(inLogicalOrder(interleaved, range(0, 5))).toEqual([0, 2, 4, 1, 3, 5]);
    expect(inLogicalOrder(smt, [0, 1, 16, 17])).toEqual([0, 16, 1, 17]);
  });
});
