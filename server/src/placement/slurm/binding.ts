import type { Binding, Step } from '../../launch/slurm/step';
import { counted } from '../../text/words';
import { difference, formatCpuList, range, toCpuSet, type CpuSet } from '../../topology/cpu-set';
import type { Topology } from '../../topology/topology';
import { notPredicted, type Refused, type Unknown } from '../placement';
import { gridOf, takeCores, type Grid } from './cores';
import { refused } from './outcomes';
import { ThreadDealer, type BindLevel, type ThreadRequest } from './threads';

/** The masks of a node's tasks, in rank order. */
export type NodeBinding = { readonly outcome: 'bound'; readonly masks: readonly (CpuSet | null)[] } | Refused | Unknown;

type NodeRequest = Omit<ThreadRequest, 'level'>;

/** Binds a step's tasks on a node that the job has to itself. Their CPUs must fit on it. */
export function bindNode(step: Step, topology: Topology, tasks: number): NodeBinding {
  const grid = gridOf(topology);
  if (!grid) return notPredicted('the site must describe a node with unequal cores to Slurm by hand');
  const { binding, distribution } = step;
  const cpusPerTask = step.cpusPerTask?.value ?? 1;
  const usableThreads = step.threadsPerCore ?? grid.threadsPerCore;
  const coreCount = grid.sockets * grid.coresPerSocket;
  const fillsNode = !step.isExact || tasks === coreCount || (cpusPerTask === 1 && tasks === coreCount * usableThreads);
  if (step.isExact && cpusPerTask % usableThreads !== 0 && !fillsNode) {
    const reason = `Slurm releases differ when a task's CPUs are not whole cores of ${counted(usableThreads, 'thread')}`;
    return notPredicted(`${reason}: make \`--cpus-per-task\` a multiple of that`);
  }
  const cores = fillsNode
    ? new Set(range(0, coreCount - 1))
    : takeCores(grid, tasks, cpusPerTask / usableThreads, distribution.sockets);
  const order = distribution.nodes === 'plane' ? 'block' : distribution.sockets;
  const request = { grid, cores, cpusPerTask, usableThreads, order };
  const available = cpusOfCores(grid, cores);

  const type = binding?.value ?? automaticLevel(request, tasks);
  switch (type) {
    case undefined:
      return allAlike(tasks, available);
    case 'none':
      return allAlike(tasks, cores.size === coreCount ? null : available);
    case 'threads':
    case 'cores':
    case 'sockets':
      return { outcome: 'bound', masks: masksAtLevel({ ...request, level: type }, tasks) };
    default:
      if (binding && type.endsWith('_cpu:')) return listedMasks(binding, available, tasks);
      return notPredicted(`\`--cpu-bind=${type}\` depends on the Slurm release or the real machine`);
  }
}

function allAlike(tasks: number, mask: CpuSet | null): NodeBinding {
  return { outcome: 'bound', masks: Array<CpuSet | null>(tasks).fill(mask) };
}

/** Slurm pins unasked only when the tasks' CPUs match the step's sockets, cores or threads in number. */
function automaticLevel({ grid, cores, cpusPerTask }: NodeRequest, tasks: number): BindLevel | undefined {
  const wanted = tasks * cpusPerTask;
  const sockets = new Set([...cores].map((core) => socketOf(grid, core))).size;
  if (wanted === sockets && cores.size === sockets * grid.coresPerSocket) return 'sockets';
  if (wanted === cores.size) return 'cores';
  return wanted === cores.size * grid.threadsPerCore ? 'threads' : undefined;
}

function masksAtLevel(request: ThreadRequest, tasks: number): CpuSet[] {
  const dealer = new ThreadDealer(request);
  return Array.from({ length: tasks }, () => widen(dealer.nextTask(), request));
}

function widen(positions: readonly number[], { grid, cores, level }: ThreadRequest): CpuSet {
  if (level === 'threads') return toCpuSet(positions.flatMap((position) => grid.cpus[position] ?? []));
  const touched = positions.map((position) => Math.floor(position / grid.threadsPerCore));
  if (level === 'cores') return cpusOfCores(grid, touched);
  const sockets = new Set(touched.map((core) => socketOf(grid, core)));
  const neighbours = [...cores].filter((core) => sockets.has(socketOf(grid, core)));
  return cpusOfCores(grid, neighbours);
}

/** Slurm checks every item of a map or mask list, even those that no task uses. */
export function listRefusal({ value, list, at }: Binding, available: CpuSet): Refused | undefined {
  const outside = toCpuSet(list.flatMap(({ numbers }) => difference(numbers, available)));
  if (outside.length === 0 || !value.endsWith('_cpu:')) return undefined;
  const message = `The step has at most CPUs ${formatCpuList(available)} on a node, so srun refuses a list that names ${formatCpuList(outside)}. Name only the step's own CPUs.`;
  return refused({ kind: 'no-such-cpu', at, message }, []);
}

function listedMasks(binding: Binding, available: CpuSet, tasks: number): NodeBinding {
  const refusal = listRefusal(binding, available);
  if (refusal) return refusal;
  const masks: CpuSet[] = [];
  while (masks.length < tasks) {
    for (const { numbers, repeats } of binding.list) {
      // An empty mask pins nothing.
      const mask = numbers.length > 0 ? numbers : available;
      for (let turn = 0; turn < repeats && masks.length < tasks; turn++) masks.push(mask);
    }
  }
  return { outcome: 'bound', masks };
}

function socketOf({ coresPerSocket }: Grid, core: number): number {
  return Math.floor(core / coresPerSocket);
}

function cpusOfCores({ cpus, threadsPerCore }: Grid, cores: Iterable<number>): CpuSet {
  return toCpuSet([...cores].flatMap((core) => cpus.slice(core * threadsPerCore, (core + 1) * threadsPerCore)));
}
