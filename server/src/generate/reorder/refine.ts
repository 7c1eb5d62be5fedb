import { GainQueue } from './gain-queue';
import { NO_VERTEX, type Graph } from './graph';

/** The side, 0 or 1, of each vertex, and the weight of the edges between the sides. */
export interface Bisection {
  readonly sides: Uint8Array;
  readonly cut: number;
}

export interface Balance {
  /** How many ranks belong on side 0. */
  readonly target: number;
  /** How far from the target a result may be. */
  readonly tolerance: number;
  /** How far from the target the search may stray on its way to a result. */
  readonly leeway: number;
}

const MOST_PASSES = 8;
/** A pass ends after this many moves without a better cut: a share of the vertices, within bounds. */
const PATIENCE = { share: 0.1, least: 12, most: 300 };

/**
 * Brings bisections into balance and lowers their cut, by the Fiduccia-Mattheyses method: move the
 * vertex that gains most, even at a loss, each vertex once a pass, and then go back to the best state seen.
 */
export class Refiner {
  /** By how much the cut falls if the vertex changes sides. */
  private readonly gains: Float64Array;
  /** The weight of all edges of each vertex. */
  private readonly degrees: Float64Array;
  private readonly hasMoved: Uint8Array;
  private readonly queues: readonly [GainQueue, GainQueue];
  private balance: Balance = { target: 0, tolerance: 0, leeway: 0 };
  private sides: Uint8Array = new Uint8Array();
  private cut = 0;
  /** Ranks on side 0 beyond the target; negative if it is short of them. */
  private excess = 0;
  /** For each side, the first vertex that might still be there unmoved. */
  private searchFrom: [number, number] = [0, 0];

  /** One refiner serves `graph` and all of its coarser levels, since allocating its arrays costs as much as a pass. */
  constructor(private graph: Graph) {
    this.gains = new Float64Array(graph.vertexCount);
    this.degrees = new Float64Array(graph.vertexCount);
    this.hasMoved = new Uint8Array(graph.vertexCount);
    this.queues = [new GainQueue(this.gains), new GainQueue(this.gains)];
  }

  /** Changes `sides` in place. */
  refine(graph: Graph, balance: Balance, sides: Uint8Array): Bisection {
    this.graph = graph;
    this.balance = balance;
    this.load(sides);
    for (let pass = 0; pass < MOST_PASSES; pass++) if (!this.improve()) break;
    return { sides, cut: this.cut };
  }

  private load(sides: Uint8Array): void {
    const { vertexCount, starts, neighbours, weights, sizes } = this.graph;
    this.sides = sides;
    this.cut = 0;
    this.excess = -this.balance.target;
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      let degree = 0;
      let crossing = 0;
      for (let edge = starts[vertex] ?? 0, end = starts[vertex + 1] ?? 0; edge < end; edge++) {
        degree += weights[edge] ?? 0;
        if (sides[neighbours[edge] ?? 0] !== sides[vertex]) crossing += weights[edge] ?? 0;
      }
      this.degrees[vertex] = degree;
      this.gains[vertex] = 2 * crossing - degree;
      if (sides[vertex] !== 0) continue;
      this.cut += crossing;
      this.excess += sizes[vertex] ?? 0;
    }
  }

  /** One pass. Returns whether it found a better state. */
  private improve(): boolean {
    this.queueBoundary();
    const patience = Math.min(PATIENCE.most, Math.max(PATIENCE.least, PATIENCE.share * this.graph.vertexCount));
    const moves: number[] = [];
    let best = { moves: 0, cut: this.cut, imbalance: this.imbalance() };
    while (moves.length - best.moves < patience) {
      // Straying is allowed only with a balanced state to go back to.
      const vertex = this.takeNextVertex(best.imbalance === 0 ? this.balance.leeway : 0);
      if (vertex === NO_VERTEX) break;
      this.hasMoved[vertex] = 1;
      this.flip(vertex, true);
      moves.push(vertex);
      const imbalance = this.imbalance();
      if (imbalance < best.imbalance || (imbalance === best.imbalance && this.cut < best.cut)) {
        best = { moves: moves.length, cut: this.cut, imbalance };
      }
    }
    while (moves.length > best.moves) this.flip(moves.pop() ?? 0, false);
    return best.moves > 0;
  }

  private imbalance(): number {
    return Math.max(0, Math.abs(this.excess) - this.balance.tolerance);
  }

  /** Silent ranks count as boundary too, since they restore the balance for free. */
  private queueBoundary(): void {
    for (const queue of this.queues) queue.clear();
    this.hasMoved.fill(0, 0, this.graph.vertexCount);
    this.searchFrom = [0, 0];
    for (let vertex = 0; vertex < this.graph.vertexCount; vertex++) {
      const degree = this.degrees[vertex] ?? 0;
      if (degree === 0 || (this.gains[vertex] ?? 0) > -degree) this.queueOf(vertex).update(vertex);
    }
  }

  private takeNextVertex(leeway: number): number {
    const fullSide = this.excess > 0 ? 0 : 1;
    const fromFull = this.queues[fullSide].best;
    const fromShort = this.queues[fullSide === 0 ? 1 : 0].best;
    const mayStray = fromShort !== NO_VERTEX && Math.abs(this.excess) + (this.graph.sizes[fromShort] ?? 0) <= leeway;
    const shouldStray =
      mayStray && (fromFull === NO_VERTEX || (this.gains[fromShort] ?? 0) > (this.gains[fromFull] ?? 0));
    const vertex = shouldStray ? fromShort : fromFull;
    if (vertex === NO_VERTEX) return this.anyUnmovedVertex(fullSide);
    this.queueOf(vertex).removeBest();
    return vertex;
  }

  /** A side has no boundary when it is made of whole components, yet it may have to give up vertices. */
  private anyUnmovedVertex(side: 0 | 1): number {
    while (this.searchFrom[side] < this.graph.vertexCount) {
      const vertex = this.searchFrom[side]++;
      if (this.sides[vertex] === side && this.hasMoved[vertex] === 0) return vertex;
    }
    return NO_VERTEX;
  }

  private flip(vertex: number, requeueNeighbours: boolean): void {
    const { starts, neighbours, weights, sizes } = this.graph;
    const { gains, sides } = this;
    const newSide = sides[vertex] === 0 ? 1 : 0;
    sides[vertex] = newSide;
    this.excess += (newSide === 0 ? 1 : -1) * (sizes[vertex] ?? 0);
    this.cut -= gains[vertex] ?? 0;
    gains[vertex] = -(gains[vertex] ?? 0);
    for (let edge = starts[vertex] ?? 0, end = starts[vertex + 1] ?? 0; edge < end; edge++) {
      const neighbour = neighbours[edge] ?? 0;
      gains[neighbour] = (gains[neighbour] ?? 0) + (sides[neighbour] === newSide ? -2 : 2) * (weights[edge] ?? 0);
      if (requeueNeighbours && this.hasMoved[neighbour] === 0) this.queueOf(neighbour).update(neighbour);
    }
  }

  private queueOf(vertex: number): GainQueue {
    return this.sides[vertex] === 0 ? this.queues[0] : this.queues[1];
  }
}
