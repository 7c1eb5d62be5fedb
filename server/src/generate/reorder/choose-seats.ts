import { range } from '../../topology/cpu-set';
import { indexOfObjectHolding } from '../../topology/queries';
import type { Topology } from '../../topology/topology';
import { packIntoBins } from './bins';
import type { Cluster, Host } from './cluster';
import { cutWeight, membersByPart, subgraphsOf, type Graph } from './graph';
import type { Search } from './search';

/** Where one rank runs. With no topology, a host counts as one socket and one NUMA domain. */
export interface Seat {
  readonly host: Host;
  /** Logical cores or threads, as the cluster's unit has it. */
  readonly slots: readonly number[];
  readonly socket: number;
  readonly numa: number;
}

/** The seat of each rank when the ranks of a host take its cores in order, as they do with no rankfile. */
export function seatInOrder(hostOf: Int32Array, cluster: Cluster): Seat[] {
  const seatOf = new Array<Seat>(hostOf.length);
  for (const { ranks, seats } of occupiedHosts(hostOf, cluster)) {
    ranks.forEach((rank, index) => (seatOf[rank] = seatAt(seats, index)));
  }
  return seatOf;
}

/** The seat of each rank with heavy pairs on one socket, and then in one NUMA domain. */
export function seatByTraffic(graph: Graph, hostOf: Int32Array, cluster: Cluster, search: Search): Seat[] {
  const seatOf = new Array<Seat>(hostOf.length);
  const subgraph = subgraphsOf(graph);
  for (const { ranks, seats } of occupiedHosts(hostOf, cluster)) {
    const local = subgraph(ranks);
    const bins = seats.map(({ socket, numa }, id) => ({ id, capacity: 1, path: [socket, numa] }));
    const packed = Array.from(packIntoBins(local, bins, search), (id) => seatAt(seats, id));
    const chosen = isBetter(local, packed, seats) ? packed : seats;
    ranks.forEach((rank, index) => (seatOf[rank] = seatAt(chosen, index)));
  }
  return seatOf;
}

function isBetter(graph: Graph, seats: readonly Seat[], others: readonly Seat[]): boolean {
  const gainAt = (level: 'socket' | 'numa'): number => {
    const leaving = (seating: readonly Seat[]): number =>
      cutWeight(
        graph,
        seating.map((seat) => seat[level]),
      );
    return leaving(others) - leaving(seats);
  };
  return (gainAt('socket') || gainAt('numa')) > 0;
}

function* occupiedHosts(hostOf: Int32Array, cluster: Cluster): Generator<{ ranks: Int32Array; seats: Seat[] }> {
  const ranksByHost = membersByPart(hostOf, cluster.hosts.length);
  for (const host of cluster.hosts) {
    const ranks = ranksByHost[host.id];
    if (ranks?.length) yield { ranks, seats: seatsOn(host, ranks.length, cluster) };
  }
}

/** At least `load` seats, in logical order. */
function seatsOn(host: Host, load: number, { unit, coresPerRank }: Cluster): Seat[] {
  const { topology } = host;
  if (!topology) return range(0, load - 1).map((slot) => ({ host, slots: [slot], socket: 0, numa: 0 }));

  const wholeGroups = Math.floor(topology.objects.core.length / coresPerRank);
  const firstSlots =
    unit === 'thread' ? threadsToUse(topology, load) : range(0, wholeGroups - 1).map((group) => group * coresPerRank);
  return firstSlots.map((first) => {
    const cpu = topology.objects[unit][first]?.[0] ?? 0;
    return {
      host,
      slots: range(first, first + coresPerRank - 1),
      socket: indexOfObjectHolding(topology, 'package', cpu) ?? 0,
      numa: indexOfObjectHolding(topology, 'numa', cpu) ?? 0,
    };
  });
}

/** Logical thread numbers, ascending, chosen so that no core takes a second rank while another has none. */
function threadsToUse(topology: Topology, load: number): number[] {
  const { core: cores } = topology.objects;
  return cores
    .flatMap((cpus) => cpus.map((cpu, sibling) => ({ cpu, sibling })))
    .sort((a, b) => a.sibling - b.sibling)
    .slice(0, Math.max(load, cores.length))
    .map(({ cpu }) => indexOfObjectHolding(topology, 'thread', cpu) ?? 0)
    .sort((a, b) => a - b);
}

function seatAt(seats: readonly Seat[], index: number): Seat {
  const seat = seats[index];
  if (!seat) throw new RangeError('A host was given more ranks than it has seats.');
  return seat;
}
