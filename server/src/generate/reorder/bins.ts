import { groupBy, sum } from '../../text/collections';
import { membersByPart, subgraphsOf, type Graph } from './graph';
import { partition } from './partition';
import type { Search } from './search';

/** Something that holds ranks: a host under its switches, or a core in its socket and NUMA domain. */
export interface Bin {
  readonly id: number;
  readonly capacity: number;
  /** What encloses it, widest first. */
  readonly path: readonly (string | number)[];
}

/**
 * The id of the bin for each vertex. Level by level from the widest, it uses as few enclosures as will do and cuts
 * as little weight between them as it can. The bins must have room for all vertices.
 */
export function packIntoBins(graph: Graph, bins: readonly Bin[], search: Search, depth = 0): Int32Array {
  if (bins.length === 1) return new Int32Array(graph.vertexCount).fill(bins[0]?.id ?? 0);
  const enclosures = groupBy(bins, (bin) => bin.path[depth] ?? bin);
  const shares = shareOut(graph.vertexCount, [...enclosures.values()]);
  const sizes = shares.map(({ size }) => size);
  const parts = membersByPart(partition(graph, sizes, search), shares.length);

  const binOf = new Int32Array(graph.vertexCount);
  const subgraph = subgraphsOf(graph);
  // Sibling enclosures of one size are interchangeable, so the earliest gets the lowest rank, as a reader expects.
  for (const [size, alike] of groupBy(parts, (vertices) => vertices.length)) {
    alike.sort((a, b) => (a[0] ?? 0) - (b[0] ?? 0));
    const takers = shares.filter((share) => share.size === size);
    alike.forEach((vertices, index) => {
      const ids = packIntoBins(subgraph(vertices), takers[index]?.bins ?? [], search, depth + 1);
      vertices.forEach((vertex, position) => (binOf[vertex] = ids[position] ?? 0));
    });
  }
  return binOf;
}

export function totalCapacity(bins: readonly { readonly capacity: number }[]): number {
  return sum(bins, ({ capacity }) => capacity);
}

/** Fills the roomiest enclosures first, and leaves out those that are not needed. */
export function shareOut(count: number, enclosures: readonly (readonly Bin[])[]): Share[] {
  const offers = enclosures.map((bins) => ({ bins, size: totalCapacity(bins) })).sort((a, b) => b.size - a.size);
  const shares: Share[] = [];
  let remaining = count;
  for (const { bins, size } of offers) {
    if (remaining === 0) break;
    shares.push({ bins, size: Math.min(size, remaining) });
    remaining -= Math.min(size, remaining);
  }
  return shares;
}

interface Share {
  readonly bins: readonly Bin[];
  readonly size: number;
}
