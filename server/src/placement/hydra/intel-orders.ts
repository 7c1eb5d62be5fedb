import { groupBy } from '../../text/collections';
import { evenShares, wrapped } from './counting';
import type { PinningTree, Region, Unit } from './intel-tree';

export const ORDERS = ['bunch', 'compact', 'spread', 'scatter'] as const;

/** What each rank of a host gets. */
export interface Domains {
  /** `auto` divides all units among the ranks; the others give each rank `size` of them. */
  readonly kind: 'auto' | 'object' | 'sized';
  readonly unit: Unit;
  readonly size: number;
  readonly order: (typeof ORDERS)[number];
}

/**
 * The CPUs of each rank of a host. When there are fewer results than ranks, they repeat.
 * Undefined when the `scatter` order cannot be formed.
 */
export function arrange(domains: Domains, ranks: number, tree: PinningTree): Region[] | undefined {
  const { unit, size, order } = domains;
  const units = tree.objects(unit);
  if (!fitsOnHost(domains, ranks, tree)) return windows(units, size, Math.min(ranks, units.length));
  if (order !== 'spread' && order !== 'scatter') return packed(domains, ranks, tree);
  const masks = shares(tree.node, ranks, unit, tree).map((share) => partOfShare(share, domains, tree));
  return order === 'scatter' ? alternatingSockets(masks, tree) : masks;
}

/** Only then does the order count. Otherwise the ranks simply go round the host's units. */
export function fitsOnHost({ kind, unit, size }: Domains, ranks: number, tree: PinningTree): boolean {
  const { length } = tree.objects(unit);
  return ranks < length && (kind === 'sized' ? ranks * size <= length : unit !== 'l1');
}

/** Consecutive runs of `size` units, which wrap round at the end. */
function windows(units: readonly Region[], size: number, count: number): Region[] {
  return Array.from({ length: count }, (_, rank) =>
    wrapped(units, (rank * size) % units.length, Math.min(size, units.length)).flat(),
  );
}

/** A part of the host, and the ranks that it takes. */
interface Load {
  readonly region: Region;
  readonly ranks: number;
}

/** `compact` and `bunch`. */
function packed(domains: Domains, ranks: number, tree: PinningTree): Region[] {
  const loads = domains.order === 'compact' ? [{ region: tree.node, ranks }] : bunches(domains, ranks, tree);
  return loads.flatMap((load) => {
    const units = tree.objects(domains.unit, load.region);
    const isDivided = domains.kind === 'auto' && units.length > load.ranks;
    return isDivided ? divided(load, tree) : windows(units, domains.size, load.ranks);
  });
}

function bunches({ kind, unit, size }: Domains, ranks: number, tree: PinningTree): Load[] {
  const sockets = tree.objects('package');
  const numaDomains = tree.objects('numa');
  const takesSockets = kind === 'auto' || (ranks === 1 && unit === 'package');
  if (ranks < sockets.length && takesSockets) return [{ region: tree.node, ranks }];
  if (ranks % numaDomains.length === 0) return dealt(ranks, numaDomains);

  // Single units that would spill out of a socket's first NUMA domain are dealt evenly over all its domains.
  const room = tree.objects(unit, numaDomains[0]).length;
  const spills = sockets.length > 1 && size === 1 && room > 1 && Math.ceil(ranks / sockets.length) > room;
  const loads = dealt(ranks, sockets);
  return spills ? loads.flatMap((load) => dealt(load.ranks, tree.objects('numa', load.region))) : loads;
}

function dealt(ranks: number, regions: readonly Region[]): Load[] {
  const counts = evenShares(ranks, regions.length);
  return regions.map((region, index) => ({ region, ranks: counts[index] ?? 0 })).filter((load) => load.ranks > 0);
}

function divided({ region, ranks }: Load, tree: PinningTree): Region[] {
  const units = tree.widestObjects(ranks, region);
  return evenShares(units.length, ranks).map((count) => units.splice(0, count).flat());
}

/** Cuts the region by the CPUs of its children, and no finer than `unit`. */
function shares(region: Region, ranks: number, unit: Unit, tree: PinningTree): Region[] {
  if (ranks === 1 || tree.objects(unit, region).length === 1) return wrapped([region], 0, ranks);
  const ranksUpTo = (cpus: number): number => Math.ceil((cpus * ranks) / region.length);
  const found: Region[] = [];
  let cpusBefore = 0;
  for (const child of tree.widestObjects(2, region)) {
    const count = ranksUpTo(cpusBefore + child.length) - ranksUpTo(cpusBefore);
    cpusBefore += child.length;
    if (count > 0) found.push(...shares(child, count, unit, tree));
    else found.push([...(found.pop() ?? []), ...child]);
  }
  return found;
}

function partOfShare(share: Region, { kind, unit, size }: Domains, tree: PinningTree): Region {
  if (kind === 'auto') return share;
  if (kind === 'sized') return tree.objects(unit, share).slice(0, size).flat();
  const lowest = Math.min(...share);
  return tree.objects(unit).find((object) => object.includes(lowest)) ?? share;
}

/** The engine takes one mask from each socket in turn, without checking that one is left. */
function alternatingSockets(masks: readonly Region[], tree: PinningTree): Region[] | undefined {
  const socketOf = ([cpu = 0]: Region): number | undefined => tree.indexOf('package', cpu);
  const bySocket = groupBy(masks, socketOf);
  const queues = tree.objects('package').map((socket) => bySocket.get(socketOf(socket)));
  const ordered = masks.map((_, rank) => queues[rank % queues.length]?.[Math.floor(rank / queues.length)]);
  return ordered.every((mask) => mask !== undefined) ? ordered : undefined;
}
