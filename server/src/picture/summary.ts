import { counted } from '../text/words';
import type { CpuSet } from '../topology/cpu-set';
import { objectsOverlapping } from '../topology/queries';
import type { Topology } from '../topology/topology';
import {
  type Binding,
  type DrawnRank,
  type HostGroup,
  type Layout,
  layOut,
  type TopologyOf,
  topologyOfGroup,
} from './layout';

/** "20 ranks · 5 hosts · 6 cores each" */
export function summarize(ranks: readonly DrawnRank[], topologyOf: TopologyOf): string {
  return summarizeLayout(layOut(ranks, topologyOf));
}

export function summarizeLayout(layout: Layout): string {
  const { ranks, hosts } = totals(layout.groups);
  const parts = [counted(ranks, 'rank'), counted(hosts, 'host')];
  const size = describeMaskSizes(layout, ranks);
  if (size) parts.push(layout.groups.some(hasSharedCpus) ? `${size}, shared` : size);

  const unbound = countRanks(layout, (binding) => binding.cpus === null);
  if (unbound > 0) parts.push(unbound === ranks ? 'unbound' : `${unbound.toLocaleString('en-US')} unbound`);
  const departed = countRanks(layout, (binding) => binding.planned !== undefined);
  if (departed > 0) parts.push(`${departed.toLocaleString('en-US')} not as planned`);
  return parts.join(' · ');
}

export function totals(groups: readonly HostGroup[]): { ranks: number; hosts: number } {
  return {
    ranks: groups.reduce((sum, group) => sum + group.hosts.length * group.order.length, 0),
    hosts: groups.reduce((sum, group) => sum + group.hosts.length, 0),
  };
}

/** In cores if every mask is made of whole cores, and otherwise in CPUs. */
function describeMaskSizes(layout: Layout, rankCount: number): string | undefined {
  const sizes = layout.groups.flatMap((group) =>
    group.bindings.flatMap(({ cpus }) =>
      cpus ? [{ cpus: cpus.length, cores: countWholeCores(cpus, topologyOfGroup(layout, group)) }] : [],
    ),
  );
  const inCores = sizes.every((size) => size.cores > 0);
  const counts = [...new Set(sizes.map((size) => (inCores ? size.cores : size.cpus)))];
  if (counts.length === 0) return undefined;
  const lowest = counts.length > 1 ? `${Math.min(...counts)}-` : '';
  return `${lowest}${counted(Math.max(...counts), inCores ? 'core' : 'CPU')}${rankCount > 1 ? ' each' : ''}`;
}

/** 0 unless the CPUs are exactly some cores. */
function countWholeCores(cpus: CpuSet, topology: Topology | undefined): number {
  const cores = topology ? objectsOverlapping(topology, 'core', cpus) : [];
  return cores.reduce((sum, core) => sum + core.length, 0) === cpus.length ? cores.length : 0;
}

function hasSharedCpus({ bindings, order }: HostGroup): boolean {
  const taken = new Set<number>();
  for (const index of order) {
    for (const cpu of bindings[index]?.cpus ?? []) {
      if (taken.has(cpu)) return true;
      taken.add(cpu);
    }
  }
  return false;
}

function countRanks(layout: Layout, matches: (binding: Binding) => boolean): number {
  return layout.groups.reduce(
    (sum, { hosts, bindings, order }) =>
      sum + hosts.length * order.filter((index) => matches(bindings[index] ?? {})).length,
    0,
  );
}
