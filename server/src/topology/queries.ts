import { cached } from '../text/collections';
import { type CpuSet, isSubset, toCpuSet } from './cpu-set';
import type { Level, Topology } from './topology';

const ABSENT = -1;

/** For one level's objects: the logical number of the object that holds each CPU. */
const holderTables = new WeakMap<readonly CpuSet[], Int32Array>();

/** The logical number of the object that holds a CPU, in constant time. */
export function indexOfObjectHolding(topology: Topology, level: Level, cpu: number): number | undefined {
  const index = holderTable(topology, level)[cpu];
  return index === ABSENT ? undefined : index;
}

export function objectHolding(topology: Topology, level: Level, cpu: number): CpuSet | undefined {
  const index = indexOfObjectHolding(topology, level, cpu);
  return index === undefined ? undefined : topology.objects[level][index];
}

/** The logical numbers, ascending, of the objects that hold any of the CPUs. */
export function indexesOverlapping(topology: Topology, level: Level, cpus: CpuSet): readonly number[] {
  const table = holderTable(topology, level);
  return toCpuSet(cpus.map((cpu) => table[cpu] ?? ABSENT).filter((index) => index !== ABSENT));
}

/** In logical order, each with all of its CPUs. */
export function objectsOverlapping(topology: Topology, level: Level, cpus: CpuSet): CpuSet[] {
  return indexesOverlapping(topology, level, cpus).map((index) => topology.objects[level][index] ?? []);
}

/** The objects that lie wholly within the CPUs, in logical order. */
export function objectsInside(topology: Topology, level: Level, cpus: CpuSet): CpuSet[] {
  return objectsOverlapping(topology, level, cpus).filter((object) => isSubset(object, cpus));
}

/** Depth first, so that a core's threads are neighbours. CPUs that the host lacks are left out. */
export function inLogicalOrder(topology: Topology, cpus: CpuSet): number[] {
  return objectsOverlapping(topology, 'thread', cpus).flat();
}

function holderTable(topology: Topology, level: Level): Int32Array {
  const objects = topology.objects[level];
  return cached(holderTables, objects, () => {
    const table = new Int32Array((topology.cpus.at(-1) ?? 0) + 1).fill(ABSENT);
    objects.forEach((object, index) => {
      for (const cpu of object) table[cpu] = index;
    });
    return table;
  });
}
