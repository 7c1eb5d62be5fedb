import type { CpuSet } from './cpu-set';

/** Widest first. */
export const LEVELS = ['package', 'numa', 'l3', 'l2', 'l1', 'core', 'thread'] as const;
export type Level = (typeof LEVELS)[number];

/** One kind of host. */
export interface Topology {
  /** A preset's name, a file's name or `local`. */
  readonly name: string;
  readonly cpus: CpuSet;
  /**
   * The CPUs of each object, indexed by hwloc's logical number. Rankfiles count this way; the kernel may not.
   * A cache level that the source does not describe is empty; the other levels never are.
   * No object is empty, and no two objects of a level overlap.
   */
  readonly objects: Readonly<Record<Level, readonly CpuSet[]>>;
  /** Empty unless the host has both performance and efficiency cores. */
  readonly efficiencyCpus: CpuSet;
  /** What the source left open and had to be assumed, in words for the user. Absent when nothing was. */
  readonly assumption?: string;
}
