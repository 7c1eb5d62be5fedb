import type { SocketOrder } from '../../catalog/slurm/distribution';
import type { Grid } from './cores';

export type BindLevel = 'threads' | 'cores' | 'sockets';

export interface ThreadRequest {
  readonly grid: Grid;
  /** The step's cores on this node. */
  readonly cores: ReadonlySet<number>;
  readonly cpusPerTask: number;
  readonly usableThreads: number;
  readonly order: SocketOrder;
  readonly level: BindLevel;
}

/** A stretch of positions that is handed out from its start: a socket, or the whole node in block order. */
interface Lane {
  readonly start: number;
  readonly end: number;
  cursor: number;
}

/** Hands a node's hardware threads to one task after another, as Slurm's affinity plugin does. */
export class ThreadDealer {
  private readonly lanes: readonly Lane[];
  private readonly givenOfCore = new Map<number, number>();
  private current = 0;

  constructor(private readonly request: ThreadRequest) {
    const { grid, order } = request;
    const count = order === 'block' ? 1 : grid.sockets;
    const length = grid.cpus.length / count;
    this.lanes = Array.from({ length: count }, (_, lane) => {
      const start = lane * length;
      return { start, end: start + length, cursor: start };
    });
  }

  /** The positions of the next task, before they are widened to its level. */
  nextTask(): number[] {
    const { grid, cpusPerTask, order, level } = this.request;
    const positions: number[] = [];
    while (positions.length < cpusPerTask) {
      const position = this.openLane().cursor++;
      if (!this.claim(position)) continue;
      positions.push(position);
      if (order === 'fcyclic') this.turn();
    }
    const threads = grid.threadsPerCore;
    if (level === 'cores') this.lane().cursor += cpusPerTask < threads ? threads - cpusPerTask : cpusPerTask % threads;
    if (order !== 'fcyclic') this.turn();
    return positions;
  }

  private claim(position: number): boolean {
    const core = Math.floor(position / this.request.grid.threadsPerCore);
    const given = this.givenOfCore.get(core) ?? 0;
    if (!this.request.cores.has(core) || given >= this.request.usableThreads) return false;
    this.givenOfCore.set(core, given + 1);
    return true;
  }

  /** Once every lane is used up they all start again, and tasks share CPUs. */
  private openLane(): Lane {
    if (this.lanes.every(isUsedUp)) {
      for (const lane of this.lanes) lane.cursor = lane.start;
      this.givenOfCore.clear();
    }
    while (isUsedUp(this.lane())) this.turn();
    return this.lane();
  }

  private lane(): Lane {
    return this.lanes[this.current] as Lane;
  }

  private turn(): void {
    this.current = (this.current + 1) % this.lanes.length;
  }
}

function isUsedUp({ cursor, end }: Lane): boolean {
  return cursor >= end;
}
