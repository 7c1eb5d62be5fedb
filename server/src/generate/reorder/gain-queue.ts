import { NO_VERTEX } from './graph';

/** A binary heap of vertices, highest gain first, whose gains may change while they wait. */
export class GainQueue {
  private readonly heap: Int32Array;
  /** Where each vertex is in the heap, counting from 1; 0 if it is not there. */
  private readonly positions: Int32Array;
  private length = 0;

  constructor(private readonly gains: Float64Array) {
    this.heap = new Int32Array(gains.length + 1);
    this.positions = new Int32Array(gains.length);
  }

  /** NO_VERTEX if the queue is empty. */
  get best(): number {
    return this.length === 0 ? NO_VERTEX : (this.heap[1] ?? NO_VERTEX);
  }

  /** Adds the vertex, or puts it back in order after its gain has changed. */
  update(vertex: number): void {
    const position = this.positions[vertex] ?? 0;
    this.settle(vertex, position === 0 ? ++this.length : position);
  }

  removeBest(): void {
    this.positions[this.best] = 0;
    const last = this.heap[this.length--] ?? 0;
    if (this.length > 0) this.settle(last, 1);
  }

  clear(): void {
    for (; this.length > 0; this.length--) this.positions[this.heap[this.length] ?? 0] = 0;
  }

  /** Among equal gains the latest vertex goes first, which makes a run of moves follow one face of a grid. */
  private settle(vertex: number, from: number): void {
    const gain = this.gains[vertex] ?? 0;
    let position = from;
    while (position > 1 && this.gainAt(position >> 1) <= gain) {
      this.put(this.heap[position >> 1] ?? 0, position);
      position >>= 1;
    }
    for (let child = 2 * position; child <= this.length; child = 2 * position) {
      if (child < this.length && this.gainAt(child + 1) > this.gainAt(child)) child++;
      if (this.gainAt(child) <= gain) break;
      this.put(this.heap[child] ?? 0, position);
      position = child;
    }
    this.put(vertex, position);
  }

  private gainAt(position: number): number {
    return this.gains[this.heap[position] ?? 0] ?? 0;
  }

  private put(vertex: number, position: number): void {
    this.heap[position] = vertex;
    this.positions[vertex] = position;
  }
}
