import { equals, intersection, unionAll, type CpuSet } from '../../topology/cpu-set';
import { objectHolding } from '../../topology/queries';
import { LEVELS } from '../../topology/topology';
import type { HostKind, Mask } from './hosts';

/** Why threads on a host take turns on a CPU. A host gets only the first kind that applies, as one cause has one finding. */
export type Contention = { readonly host: HostKind } & (
  | { readonly kind: 'full-host' }
  /** One rank's threads do not fit its mask. */
  | ({ readonly kind: 'narrow-mask' } & Mask)
  /** Ranks that were meant to have CPUs of their own have these in common. */
  | ({ readonly kind: 'overlap' } & Mask)
  /** Ranks share a socket, a NUMA domain or the like, and their threads do not fit it. */
  | ({ readonly kind: 'full-pool' } & Mask)
);

export function contentionOn(host: HostKind, threads: number): Contention | undefined {
  if (host.ranks.length * threads > host.topology.cpus.length) return { host, kind: 'full-host' };
  const narrow = host.masks.find(({ cpus }) => cpus.length < threads);
  if (narrow) return { host, kind: 'narrow-mask', ...narrow };
  const overlap = overlapOn(host);
  if (overlap) return { host, kind: 'overlap', ...overlap };
  const pool = host.masks.find(({ cpus, ranks }) => ranks.length * threads > cpus.length);
  return pool && { host, kind: 'full-pool', ...pool };
}

function overlapOn(host: HostKind): Mask | undefined {
  const bound = host.masks.filter(({ cpus }) => cpus.length < host.topology.cpus.length);
  const owners = new Map<number, Mask>();
  for (const mask of bound) {
    for (const cpu of mask.cpus) {
      const other = owners.get(cpu);
      if (other) return { cpus: intersection(other.cpus, mask.cpus), ranks: [...other.ranks, ...mask.ranks] };
      owners.set(cpu, mask);
    }
  }
  const used = unionAll(bound.map(({ cpus }) => cpus));
  return bound.find(({ cpus, ranks }) => ranks.length > cpus.length || (ranks.length > 1 && !isPool(cpus, used, host)));
}

/** The mask is all that the job uses of the host, or of one of its parts. */
function isPool(cpus: CpuSet, used: CpuSet, { topology }: HostKind): boolean {
  const parts = [used, ...LEVELS.map((level) => objectHolding(topology, level, cpus[0] ?? 0) ?? [])];
  return parts.some((part) => equals(cpus, intersection(part, used)));
}
