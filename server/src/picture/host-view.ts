import { cached, groupBy, sum } from '../text/collections';
import { LIMITS } from '../text/limits';
import { type CpuSet, hasCpu } from '../topology/cpu-set';
import { indexOfObjectHolding } from '../topology/queries';
import type { Topology } from '../topology/topology';
import { type Binding, type HostGroup, type Layout, topologyOfGroup } from './layout';
import { expandRuns } from './rank-runs';

/** Bounds on a picture, however large its hosts are. */
const MOST_CELLS = 6000;
export const MOST_LISTED_RANKS = 512;

/** The first host of a group, which a picture draws for all of them. */
export interface HostView {
  readonly group: HostGroup;
  readonly topology: Topology | undefined;
  readonly tenants: readonly Tenant[];
  readonly tenantsOfCpu: ReadonlyMap<number, readonly Tenant[]>;
}

/** The ranks of one host that have the same binding. */
export interface Tenant extends Binding {
  readonly ranks: readonly number[];
  /** Its place among the host's tenants, from 0. */
  readonly position: number;
}

export interface Socket {
  readonly index: number;
  readonly domains: readonly Domain[];
}

/** The part of a NUMA domain that lies in one socket. */
export interface Domain {
  readonly index: number | undefined;
  readonly cores: readonly Core[];
}

export interface Core {
  readonly index: number;
  readonly cpus: CpuSet;
  readonly isEfficiency: boolean;
}

/** The groups that fit in a picture, with those that departed from their plan first, and the rest. */
export function chooseViews(layout: Layout): { views: HostView[]; omitted: readonly HostGroup[] } {
  const byDeparture = groupBy(layout.groups, (group) => group.bindings.some((binding) => binding.planned));
  const groups = [byDeparture.get(true) ?? [], byDeparture.get(false) ?? []].flat();
  const views: HostView[] = [];
  let cells = 0;
  for (const group of groups.slice(0, LIMITS.drawnHosts)) {
    cells += (topologyOfGroup(layout, group)?.cpus.length ?? 0) + Math.min(group.order.length, MOST_LISTED_RANKS);
    if (cells > MOST_CELLS && views.length > 0) break;
    views.push(viewOf(layout, group));
  }
  return { views, omitted: groups.slice(views.length) };
}

function viewOf(layout: Layout, group: HostGroup): HostView {
  const ranks = expandRuns(group.hosts[0].ranks);
  const localRanksByBinding = groupBy(ranks.keys(), (localRank) => group.order[localRank]);
  const tenants = group.bindings.map((binding, position): Tenant => ({
    ...binding,
    position,
    ranks: localRanksByBinding.get(position)?.map((localRank) => ranks[localRank] ?? localRank) ?? [],
  }));
  const tenantsOfCpu = new Map<number, Tenant[]>();
  for (const tenant of tenants) {
    for (const cpu of tenant.cpus ?? []) cached(tenantsOfCpu, cpu, () => []).push(tenant);
  }
  return { group, topology: topologyOfGroup(layout, group), tenants, tenantsOfCpu };
}

export function countRanksOnCpu(view: HostView, cpu: number): number {
  return sum(view.tenantsOfCpu.get(cpu) ?? [], (tenant) => tenant.ranks.length);
}

export function sharesCpus(view: HostView, tenant: Tenant): boolean {
  return tenant.cpus?.some((cpu) => tenant.ranks.length > 1 || view.tenantsOfCpu.get(cpu)?.length !== 1) ?? false;
}

/** Whether some rank may run where no mask shows it. No CPU of such a host is surely idle. */
export function hasRoamingRanks(view: HostView): boolean {
  return view.tenants.some((tenant) => !tenant.cpus);
}

export function socketsOf(topology: Topology): Socket[] {
  const cores = topology.objects.core.map((cpus, index): Core => ({
    index,
    cpus,
    isEfficiency: cpus.some((cpu) => hasCpu(topology.efficiencyCpus, cpu)),
  }));
  const holder = (level: 'package' | 'numa', core: Core): number | undefined =>
    indexOfObjectHolding(topology, level, core.cpus[0] ?? 0);
  return Array.from(
    groupBy(cores, (core) => holder('package', core) ?? 0),
    ([socket, socketCores]) => ({
      index: socket,
      domains: Array.from(
        groupBy(socketCores, (core) => holder('numa', core)),
        ([index, domainCores]) => ({ index, cores: domainCores }),
      ),
    }),
  );
}

/** Splits cores into the fewest rows of even length. */
export function inRows(cores: readonly Core[], longest: number): Core[][] {
  const length = Math.ceil(cores.length / Math.ceil(cores.length / longest));
  return Array.from({ length: Math.ceil(cores.length / length) }, (_, row) =>
    cores.slice(row * length, (row + 1) * length),
  );
}
