import { groupBy } from '../../text/collections';
import type { CpuSet } from '../../topology/cpu-set';
import { indexOfObjectHolding } from '../../topology/queries';
import type { Level, Topology } from '../../topology/topology';

/** CPUs in the order of the tree, so that the threads of a core are neighbours. */
export type Region = readonly number[];

export type Unit = Level | 'node';

const PINNING_LEVELS: readonly Level[] = ['package', 'numa', 'l3', 'l2', 'core', 'thread'];

/** A host as Intel MPI's pinning engine sees it: cut down to the CPUs on offer, with siblings by their lowest CPU. */
export class PinningTree {
  readonly node: Region;
  private readonly levels: readonly Level[];

  constructor(
    private readonly topology: Topology,
    available: CpuSet,
  ) {
    this.levels = PINNING_LEVELS.filter((level) => this.has(level));
    // A NUMA domain may hold several L3 caches, or be a part of one.
    const nesting = [...this.levels].sort(
      (left, right) => topology.objects[left].length - topology.objects[right].length,
    );
    this.node = nesting
      .reduce((regions, level) => regions.flatMap((region) => this.objects(level, region)), [available])
      .flat();
  }

  has(level: Level): boolean {
    return this.topology.objects[level].length > 0;
  }

  objects(unit: Unit, region: Region = this.node): Region[] {
    return unit === 'node' ? [region] : [...groupBy(region, (cpu) => this.indexOf(unit, cpu)).values()];
  }

  indexOf(level: Level, cpu: number): number | undefined {
    return indexOfObjectHolding(this.topology, level, cpu);
  }

  /** The lowest CPU that the region has of each core. */
  firstThreads(region: Region): Region {
    return this.objects('core', region).map((core) => Math.min(...core));
  }

  /** The widest level of which the host has `count` objects, or cores if it has too few CPUs. */
  unitFor(count: number): Level {
    return this.widestLevel(count, this.node) ?? 'core';
  }

  /** The objects of the widest level of which the region has `count`, or else its CPUs. */
  widestObjects(count: number, region: Region): Region[] {
    return this.objects(this.widestLevel(count, region) ?? 'thread', region);
  }

  private widestLevel(count: number, region: Region): Level | undefined {
    return this.levels.find((level) => this.objects(level, region).length >= count);
  }
}
