import { sum } from '../../text/collections';
import { bisect, polish } from './bisect';
import { contract, cutWeight, membersByPart, sequence, subgraphsOf, type Graph } from './graph';
import type { Search } from './search';

/** The part of each vertex: part `p` gets exactly `sizes[p]`, at least one, and little weight runs between parts. */
export function partition(graph: Graph, sizes: readonly number[], search: Search): Int32Array {
  if (sizes.length === graph.vertexCount) return sequence(graph.vertexCount);
  const partOf = new Int32Array(graph.vertexCount);
  const subgraph = subgraphsOf(graph);

  const divide = (vertices: Int32Array, firstPart: number, endPart: number): void => {
    if (endPart - firstPart === 1) {
      for (const vertex of vertices) partOf[vertex] = firstPart;
      return;
    }
    const middle = (firstPart + endPart) >> 1;
    const target = sum(sizes.slice(firstPart, middle), Number);
    const { sides } = bisect(subgraph(vertices), target, search.tries, search);
    divide(onSide(vertices, sides, 0), firstPart, middle);
    divide(onSide(vertices, sides, 1), middle, endPart);
  };
  divide(sequence(graph.vertexCount), 0, sizes.length);

  if (sizes.length > 2) redividePairs(graph, partOf, sizes.length, search);
  return partOf;
}

const PAIR_ROUNDS = 3;
/** A round looks at the heaviest pairs only: this many for each part. */
const PAIRS_PER_PART = 3;
const TRIES_PER_PAIR_TRY = 12;

/** An early bisection cannot foresee the later ones, so neighbouring parts are pooled and divided afresh. */
function redividePairs(graph: Graph, partOf: Int32Array, partCount: number, search: Search): void {
  const subgraph = subgraphsOf(graph);
  const members = membersByPart(partOf, partCount);

  const redivide = (first: number, second: number): boolean => {
    const target = members[first]?.length ?? 0;
    const vertices = Int32Array.from([...(members[first] ?? []), ...(members[second] ?? [])]);
    const pool = subgraph(vertices);
    const current = new Uint8Array(vertices.length).fill(1, target);
    const currentCut = cutWeight(pool, current);
    const polished = polish(pool, target, current);
    const fresh = bisect(pool, target, Math.ceil(search.tries / TRIES_PER_PAIR_TRY), search);
    const { sides, cut } = fresh.cut < polished.cut ? fresh : polished;
    if (cut >= currentCut) return false;
    members[first] = onSide(vertices, sides, 0);
    members[second] = onSide(vertices, sides, 1);
    vertices.forEach((vertex, index) => (partOf[vertex] = sides[index] === 0 ? first : second));
    return true;
  };

  let changed = new Set(members.keys());
  for (let round = 0; round < PAIR_ROUNDS && changed.size > 0; round++) {
    const pairs = heaviestPairs(graph, members, partOf).filter((pair) => pair.some((part) => changed.has(part)));
    changed = new Set();
    for (const [first, second] of pairs) if (redivide(first, second)) changed.add(first).add(second);
  }
}

function heaviestPairs(graph: Graph, members: readonly Int32Array[], partOf: Int32Array): [number, number][] {
  const inPartOrder = Int32Array.from(members.flatMap((vertices) => [...vertices]));
  const { starts, neighbours, weights } = contract(graph, inPartOrder, partOf, members.length);
  const links: { pair: [number, number]; weight: number }[] = [];
  for (const part of members.keys()) {
    for (let edge = starts[part] ?? 0, end = starts[part + 1] ?? 0; edge < end; edge++) {
      const other = neighbours[edge] ?? 0;
      if (part < other) links.push({ pair: [part, other], weight: weights[edge] ?? 0 });
    }
  }
  links.sort((a, b) => b.weight - a.weight);
  return links.slice(0, PAIRS_PER_PART * members.length).map(({ pair }) => pair);
}

function onSide(vertices: Int32Array, sides: Uint8Array, side: number): Int32Array {
  return vertices.filter((_, index) => sides[index] === side);
}
