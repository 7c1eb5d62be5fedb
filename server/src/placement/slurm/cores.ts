import type { SocketOrder } from '../../catalog/slurm/distribution';
import { range } from '../../topology/cpu-set';
import { objectsInside } from '../../topology/queries';
import type { Topology } from '../../topology/topology';

/** A node as Slurm sees it. A position is `(socket × coresPerSocket + core) × threadsPerCore + thread`. */
export interface Grid {
  readonly sockets: number;
  readonly coresPerSocket: number;
  readonly threadsPerCore: number;
  /** The kernel's CPU number at each position. */
  readonly cpus: readonly number[];
}

/** Undefined for a node with unequal cores or sockets, which a site must describe to Slurm by hand. */
export function gridOf(topology: Topology): Grid | undefined {
  const { package: sockets, core: cores, thread: threads } = topology.objects;
  const coresPerSocket = cores.length / sockets.length;
  const threadsPerCore = threads.length / cores.length;
  const isRegular =
    cores.every((core) => core.length === threadsPerCore) &&
    sockets.every((socket) => objectsInside(topology, 'core', socket).length === coresPerSocket);
  return isRegular ? { sockets: sockets.length, coresPerSocket, threadsPerCore, cpus: threads.flat() } : undefined;
}

/** The cores that an exact step gets on one node. They must fit. */
export function takeCores(grid: Grid, tasks: number, coresPerTask: number, order: SocketOrder): Set<number> {
  const total = tasks * coresPerTask;
  if (order === 'block') return new Set(range(0, total - 1));
  const runLength = order === 'fcyclic' ? 1 : coresPerTask;
  const used = Array<number>(grid.sockets).fill(0);
  const cores = new Set<number>();
  let socket = 0;
  while (cores.size < total) {
    const next = used[socket] ?? 0;
    const hasRoom = next < grid.coresPerSocket;
    if (hasRoom) {
      cores.add(socket * grid.coresPerSocket + next);
      used[socket] = next + 1;
    }
    if (!hasRoom || cores.size % runLength === 0) socket = (socket + 1) % grid.sockets;
  }
  return cores;
}
