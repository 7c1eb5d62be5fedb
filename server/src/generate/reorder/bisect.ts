import { contract, NO_VERTEX, sequence, type Graph } from './graph';
import { Refiner, type Balance, type Bisection } from './refine';
import type { Random, Search } from './search';

/**
 * A bisection with exactly `target` vertices on side 0. Half of the tries start afresh; each of the others crosses a
 * fresh result with the best so far, to take the better stretches of both cuts.
 */
export function bisect(graph: Graph, target: number, tries: number, search: Search): Bisection {
  const job = { target, ranks: graph.vertexCount, random: search.random, refiner: new Refiner(graph) };
  const attempt = (regions?: Uint8Array): Bisection => {
    search.onTry(graph.vertexCount);
    return bisectLevel(graph, job, regions);
  };
  let best = attempt();
  for (let tried = 1; tried < tries && best.cut > 0; tried += 2) {
    const fresh = attempt();
    const [better, worse] = fresh.cut < best.cut ? [fresh, best] : [best, fresh];
    const crossed = attempt(better.sides.map((side, vertex) => side + 2 * (worse.sides[vertex] ?? 0)));
    best = crossed.cut < better.cut ? crossed : better;
  }
  return best;
}

/** Lowers the cut of `sides` by local moves, and leaves exactly `target` vertices on side 0. */
export function polish(graph: Graph, target: number, sides: Uint8Array): Bisection {
  return new Refiner(graph).refine(graph, balanceFor(graph, target), sides);
}

/** Graphs with no more vertices are bisected directly. */
const COARSEST_VERTICES = 24;
/** A level must shrink to this share of its vertices to be worth having. */
const USEFUL_SHRINKAGE = 0.9;
/** No coarse vertex stands for more than this share of the ranks, or balance would be out of reach. */
const LARGEST_VERTEX_SHARE = 0.08;
const GROWING_TRIES = 3;

/** What is the same at every level of one bisection. */
interface Job {
  readonly target: number;
  readonly ranks: number;
  readonly random: Random;
  readonly refiner: Refiner;
}

/**
 * Merges heavy pairs, bisects the smaller graph, and refines that answer on this one. If `regions` are given, no pair
 * is merged across them, and the odd regions start on side 1.
 */
function bisectLevel(graph: Graph, job: Job, regions: Uint8Array | undefined): Bisection {
  const balance = balanceFor(graph, job.target);
  const refine = (sides: Uint8Array): Bisection => job.refiner.refine(graph, balance, sides);
  const coarse = graph.vertexCount > COARSEST_VERTICES ? coarsen(graph, job, regions) : undefined;
  if (coarse) {
    const coarseSides = bisectLevel(coarse.graph, job, coarse.regions).sides;
    const sides = new Uint8Array(graph.vertexCount);
    for (let vertex = 0; vertex < sides.length; vertex++) sides[vertex] = coarseSides[coarse.groupOf[vertex] ?? 0] ?? 0;
    return refine(sides);
  }
  if (regions) return refine(regions.map((region) => region % 2));
  const grown = Array.from({ length: GROWING_TRIES }, () => refine(singleVertexSide(graph, job.random)));
  return grown.reduce((best, next) => (next.cut < best.cut ? next : best));
}

/** Coarse levels may be off by half a vertex; the finest, where each vertex is one rank, is exact. */
function balanceFor({ vertexCount, sizes }: Graph, target: number): Balance {
  let largest = 1;
  for (let vertex = 0; vertex < vertexCount; vertex++) largest = Math.max(largest, sizes[vertex] ?? 0);
  return { target, tolerance: Math.floor(largest / 2), leeway: largest };
}

/** Refining this start grows side 0 greedily around its one vertex. */
function singleVertexSide({ vertexCount }: Graph, random: Random): Uint8Array {
  const sides = new Uint8Array(vertexCount).fill(1);
  sides[random(vertexCount)] = 0;
  return sides;
}

interface Coarsening {
  readonly graph: Graph;
  readonly groupOf: Int32Array;
  readonly regions: Uint8Array | undefined;
}

/** Pairs each vertex, in random order, with its best free neighbour. Undefined if too few find one. */
function coarsen(graph: Graph, { ranks, random }: Job, regions: Uint8Array | undefined): Coarsening | undefined {
  const groupOf = new Int32Array(graph.vertexCount).fill(NO_VERTEX);
  const members = new Int32Array(graph.vertexCount);
  const groupRegions = regions && new Uint8Array(graph.vertexCount);
  const largestGroup = Math.max(2, LARGEST_VERTEX_SHARE * ranks);
  let memberCount = 0;
  let groupCount = 0;
  const order = shuffled(graph.vertexCount, random);
  for (let turn = 0; turn < graph.vertexCount; turn++) {
    const vertex = order[turn] ?? 0;
    if (groupOf[vertex] !== NO_VERTEX) continue;
    const group = groupCount++;
    const partner = bestFreeNeighbour(graph, vertex, groupOf, largestGroup - (graph.sizes[vertex] ?? 0), regions);
    if (groupRegions) groupRegions[group] = regions[vertex] ?? 0;
    members[memberCount++] = vertex;
    groupOf[vertex] = group;
    if (partner === NO_VERTEX) continue;
    members[memberCount++] = partner;
    groupOf[partner] = group;
  }
  if (groupCount > USEFUL_SHRINKAGE * graph.vertexCount) return undefined;
  return { graph: contract(graph, members, groupOf, groupCount), groupOf, regions: groupRegions?.slice(0, groupCount) };
}

/** Heavy edges and small partners are preferred, which keeps the coarse vertices compact and alike in size. */
function bestFreeNeighbour(
  { starts, neighbours, weights, sizes }: Graph,
  vertex: number,
  groupOf: Int32Array,
  room: number,
  regions: Uint8Array | undefined,
): number {
  let best = NO_VERTEX;
  let bestRating = 0;
  for (let edge = starts[vertex] ?? 0, end = starts[vertex + 1] ?? 0; edge < end; edge++) {
    const neighbour = neighbours[edge] ?? 0;
    const size = sizes[neighbour] ?? 0;
    if (groupOf[neighbour] !== NO_VERTEX || size > room || regions?.[neighbour] !== regions?.[vertex]) continue;
    const weight = weights[edge] ?? 0;
    const rating = (weight * weight) / size;
    if (rating <= bestRating) continue;
    best = neighbour;
    bestRating = rating;
  }
  return best;
}

function shuffled(length: number, random: Random): Int32Array {
  const order = sequence(length);
  for (let index = 1; index < length; index++) {
    const other = random(index + 1);
    order[index] = order[other] ?? 0;
    order[other] = index;
  }
  return order;
}
