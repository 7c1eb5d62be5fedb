import { groupBy } from '../../text/collections';
import { type Bin, packIntoBins, shareOut } from './bins';
import type { Host } from './cluster';
import { cutWeight, membersByPart, subgraphsOf, type Graph } from './graph';
import type { Search } from './search';

/** The orders that a launcher gives with no rankfile. */
export type PlainOrder = 'block' | 'round-robin';

/** The host of each rank, and the traffic that this sends out of nodes and out of leaf switches. */
export interface HostChoice {
  readonly hostOf: Int32Array;
  readonly leavingNodes: number;
  readonly leavingSwitches: number;
  readonly plainOrder?: PlainOrder;
}

export interface HostChoices {
  readonly block: HostChoice;
  readonly roundRobin: HostChoice;
  /** One of the plain orders if the search found nothing clearly better. */
  readonly best: HostChoice;
}

export function chooseHosts(graph: Graph, hosts: readonly Host[], search: Search): HostChoices {
  const leafOfHost = leafNumbers(hosts);
  const score = (hostOf: Int32Array, plainOrder?: PlainOrder): HostChoice => {
    const leafOf = hostOf.map((host) => leafOfHost[host] ?? 0);
    return { hostOf, leavingNodes: cutWeight(graph, hostOf), leavingSwitches: cutWeight(graph, leafOf), plainOrder };
  };
  const block = score(blockOrder(graph.vertexCount, hosts), 'block');
  const roundRobin = score(roundRobinOrder(graph.vertexCount, hosts), 'round-robin');
  const plainOrders = [block, roundRobin];
  const isNeverWorse = (choice: HostChoice): boolean => plainOrders.every((plain) => isWithin(choice, plain, 0));

  const rejected = [...plainOrders];
  for (const hostOf of proposals(graph, hosts, plainOrders, search)) {
    const choice = score(hostOf);
    if (isNeverWorse(choice)) {
      const asGood = plainOrders.find((plain) => isNeverWorse(plain) && isWithin(plain, choice, NEGLIGIBLE_GAIN));
      return { block, roundRobin, best: asGood ?? choice };
    }
    rejected.push(choice);
  }
  // One plain order may win on nodes and the other on switches, with nothing found that matches both.
  const best = plainOrders.find(isNeverWorse) ?? rejected.reduce((a, b) => (hops(b) < hops(a) ? b : a));
  return { block, roundRobin, best };
}

/** The fewest hosts that hold the job. */
export function hostsNeeded(ranks: number, hosts: readonly Host[]): number {
  const eachAlone = hosts.map((host) => [host]);
  return shareOut(ranks, eachAlone).length;
}

/** For each host, a number that it shares with the others under its leaf switch. */
export function leafNumbers(hosts: readonly Host[]): Int32Array {
  const numbers = new Int32Array(hosts.length);
  for (const underLeaf of groupBy(hosts, ({ path }) => path.at(-1)).values()) {
    for (const { id } of underLeaf) numbers[id] = underLeaf[0].id;
  }
  return numbers;
}

/** A smaller share of the traffic is not worth losing consecutive ranks on a node, which some collectives use. */
const NEGLIGIBLE_GAIN = 0.002;

/** Most wanted first. A later one is worked out only if the earlier ones lose to a plain order. */
function* proposals(
  graph: Graph,
  hosts: readonly Host[],
  plainOrders: readonly HostChoice[],
  search: Search,
): Generator<Int32Array> {
  const evenHosts = withEqualLoads(graph.vertexCount, hosts);
  if (evenHosts) yield packIntoBins(graph, evenHosts, search);
  yield packIntoBins(graph, hosts, search);
  for (const { hostOf } of plainOrders) yield repackUnderEachLeaf(graph, hosts, hostOf, search);
}

/** Several Hyper MPI algorithms need equal loads. Undefined if they would take more hosts, or change nothing. */
function withEqualLoads(ranks: number, hosts: readonly Host[]): Bin[] | undefined {
  const count = hostsNeeded(ranks, hosts);
  const load = ranks / count;
  const roomy = hosts.filter(({ capacity }) => capacity >= load);
  if (!Number.isInteger(load) || roomy.length < count) return undefined;
  if (hosts.every(({ capacity }) => capacity === load)) return undefined;
  return roomy.map((host) => ({ ...host, capacity: load }));
}

/** Keeps each rank under its leaf switch, so that the traffic between switches stays as it is. */
function repackUnderEachLeaf(graph: Graph, hosts: readonly Host[], hostOf: Int32Array, search: Search): Int32Array {
  const leafOfHost = leafNumbers(hosts);
  const leafOf = hostOf.map((host) => leafOfHost[host] ?? 0);
  const ranksByLeaf = membersByPart(leafOf, hosts.length);
  const subgraph = subgraphsOf(graph);
  const repacked = new Int32Array(hostOf.length);
  for (const [leaf, underLeaf] of groupBy(hosts, ({ id }) => leafOfHost[id] ?? 0)) {
    const ranks = ranksByLeaf[leaf];
    if (!ranks?.length) continue;
    packIntoBins(subgraph(ranks), underLeaf, search).forEach((host, index) => (repacked[ranks[index] ?? 0] = host));
  }
  return repacked;
}

function isWithin(choice: HostChoice, other: HostChoice, margin: number): boolean {
  return (
    choice.leavingNodes <= other.leavingNodes * (1 + margin) &&
    choice.leavingSwitches <= other.leavingSwitches * (1 + margin)
  );
}

function hops({ leavingNodes, leavingSwitches }: HostChoice): number {
  return leavingNodes + leavingSwitches;
}

function blockOrder(ranks: number, hosts: readonly Host[]): Int32Array {
  const hostOf = new Int32Array(ranks);
  let placed = 0;
  for (const { id, capacity } of hosts) {
    hostOf.fill(id, placed, placed + capacity);
    placed += capacity;
  }
  return hostOf;
}

function roundRobinOrder(ranks: number, hosts: readonly Host[]): Int32Array {
  const hostOf = new Int32Array(ranks);
  let open = hosts;
  for (let round = 0, placed = 0; placed < ranks; round++) {
    open = open.filter(({ capacity }) => capacity > round);
    for (const { id } of open.slice(0, ranks - placed)) hostOf[placed++] = id;
  }
  return hostOf;
}
