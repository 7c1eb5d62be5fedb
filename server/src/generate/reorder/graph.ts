import type { Traffic } from '../../syntax/traffic/traffic';

/**
 * An undirected, weighted graph in compressed rows: the edges of vertex `v` are those from `starts[v]` up to
 * `starts[v + 1]`. Each edge is stored at both of its ends.
 */
export interface Graph {
  readonly vertexCount: number;
  readonly starts: Int32Array;
  readonly neighbours: Int32Array;
  readonly weights: Float64Array;
  /** How many ranks each vertex stands for. */
  readonly sizes: Int32Array;
}

export const NO_VERTEX = -1;

/** A vertex for each rank, and an edge for each pair with its traffic in both directions added up. */
export function trafficGraph({ ranks, senders, receivers, amounts }: Traffic): Graph {
  const starts = new Int32Array(ranks + 1);
  for (const ends of [senders, receivers]) for (const rank of ends) starts[rank + 1] = (starts[rank + 1] ?? 0) + 1;
  for (let rank = 0; rank < ranks; rank++) starts[rank + 1] = (starts[rank + 1] ?? 0) + (starts[rank] ?? 0);

  const neighbours = new Int32Array(2 * amounts.length);
  const weights = new Float64Array(2 * amounts.length);
  const nextFree = starts.slice();
  const addEdge = (from: number, to: number, weight: number): void => {
    const edge = nextFree[from] ?? 0;
    nextFree[from] = edge + 1;
    neighbours[edge] = to;
    weights[edge] = weight;
  };
  amounts.forEach((amount, flow) => {
    addEdge(senders[flow] ?? 0, receivers[flow] ?? 0, amount);
    addEdge(receivers[flow] ?? 0, senders[flow] ?? 0, amount);
  });

  const withRepeats = { vertexCount: ranks, starts, neighbours, weights, sizes: new Int32Array(ranks).fill(1) };
  return contract(withRepeats, sequence(ranks), sequence(ranks), ranks);
}

/**
 * Merges vertices into groups, and parallel edges into one. `members` lists the vertices to keep, group by group;
 * `groupOf` gives NO_VERTEX for all others.
 */
export function contract(graph: Graph, members: Int32Array, groupOf: Int32Array, groupCount: number): Graph {
  let mostEdges = 0;
  for (let member = 0; member < members.length; member++) {
    const vertex = members[member] ?? 0;
    mostEdges += (graph.starts[vertex + 1] ?? 0) - (graph.starts[vertex] ?? 0);
  }
  const starts = new Int32Array(groupCount + 1);
  const sizes = new Int32Array(groupCount);
  const neighbours = new Int32Array(mostEdges);
  const weights = new Float64Array(mostEdges);
  const latestEdgeTo = new Int32Array(groupCount).fill(-1);

  let edgeCount = 0;
  for (let member = 0; member < members.length; member++) {
    const vertex = members[member] ?? 0;
    const group = groupOf[vertex] ?? 0;
    const groupStart = starts[group] ?? 0;
    for (let edge = graph.starts[vertex] ?? 0, end = graph.starts[vertex + 1] ?? 0; edge < end; edge++) {
      const other = groupOf[graph.neighbours[edge] ?? 0] ?? NO_VERTEX;
      if (other === group || other === NO_VERTEX) continue;
      if ((latestEdgeTo[other] ?? -1) < groupStart) latestEdgeTo[other] = edgeCount++;
      const merged = latestEdgeTo[other] ?? 0;
      neighbours[merged] = other;
      weights[merged] = (weights[merged] ?? 0) + (graph.weights[edge] ?? 0);
    }
    sizes[group] = (sizes[group] ?? 0) + (graph.sizes[vertex] ?? 0);
    starts[group + 1] = edgeCount;
  }
  return { vertexCount: groupCount, starts, neighbours, weights, sizes };
}

/** Returns a function that cuts subgraphs out of `graph`, each in time that depends on its own size only. */
export function subgraphsOf(graph: Graph): (vertices: Int32Array) => Graph {
  const indexOf = new Int32Array(graph.vertexCount).fill(NO_VERTEX);
  return (vertices) => {
    vertices.forEach((vertex, index) => (indexOf[vertex] = index));
    const subgraph = contract(graph, vertices, indexOf, vertices.length);
    for (const vertex of vertices) indexOf[vertex] = NO_VERTEX;
    return subgraph;
  };
}

/** The weight of the edges whose ends are in different parts. */
export function cutWeight({ vertexCount, starts, neighbours, weights }: Graph, partOf: ArrayLike<number>): number {
  let bothWays = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    for (let edge = starts[vertex] ?? 0, end = starts[vertex + 1] ?? 0; edge < end; edge++) {
      if (partOf[neighbours[edge] ?? 0] !== partOf[vertex]) bothWays += weights[edge] ?? 0;
    }
  }
  return bothWays / 2;
}

/** The vertices of each part, ascending. */
export function membersByPart(partOf: Int32Array, partCount: number): Int32Array[] {
  const members = Array.from({ length: partCount }, (): number[] => []);
  partOf.forEach((part, vertex) => members[part]?.push(vertex));
  return members.map((vertices) => Int32Array.from(vertices));
}

/** 0, 1, 2 and so on. */
export function sequence(length: number): Int32Array {
  const numbers = new Int32Array(length);
  for (let index = 0; index < length; index++) numbers[index] = index;
  return numbers;
}
