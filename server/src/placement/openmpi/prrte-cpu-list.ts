import type { Selection } from '../../syntax/openmpi/slot-text';
import { cached } from '../../text/collections';
import { LIMITS } from '../../text/limits';
import { replacement } from '../../text/report';
import { counted } from '../../text/words';
import { range, type CpuSet } from '../../topology/cpu-set';
import { indexesOverlapping } from '../../topology/queries';
import type { Topology } from '../../topology/topology';
import type { Host } from './cluster';
import { listedCpus } from './cpu-refusals';
import type { Job, Turn } from './job';
import { blame } from './slot-refusals';
import { refusal, undecided, type Verdict } from './verdict';

/** `pe-list` and `--cpu-set` in Open MPI 5.0: a host takes one rank for each item of the list. */
export function mapToCpuList(turn: Turn): void {
  const { request } = turn.job;
  const items = request.cpuList?.value ?? [];
  if (request.programs.length > 1 || request.cpusPerRank) {
    throw undecided('a list of cores together with `PE=` or several programs is not modelled');
  }
  const masksByKind = new Map<Topology, readonly CpuSet[]>();
  for (const { host, slots } of turn.offers) {
    const { topology } = host;
    const count = Math.min(items.length, turn.left, request.oversubscribe ? Infinity : slots);
    if (count === 0) continue;
    const masks = topology && cached(masksByKind, topology, () => masksOf(turn.job, items, host, topology));
    for (let index = 0; index < count; index++) turn.place(host, 0, masks?.[index]);
  }
  if (turn.left === 0) return;
  if (request.oversubscribe) throw undecided('oversubscribing a list of cores is not modelled');
  throw tooFewItems(turn, items);
}

function masksOf(job: Job, items: readonly Selection[], host: Host, topology: Topology): CpuSet[] {
  const whole = listedCpus(job, items, host, topology);
  if (job.request.isOrdered) {
    return items.map((item) =>
      listedCpus(job, ['first' in item ? { ...item, last: item.first } : item], host, topology),
    );
  }
  const sockets = indexesOverlapping(topology, 'package', whole).length;
  if (sockets === 1) return items.map(() => whole);
  const message = `The listed cores lie in ${counted(sockets, 'socket')}, and Open MPI 5.0 refuses to bind a rank across sockets. List cores of one socket, or write \`--map-by pe-list=LIST:ORDERED\` to give each rank its own.`;
  const at = blame(job.launch, job.request.cpuList);
  throw refusal({ kind: 'launch-refused', at, message }, job.cluster.assumptions);
}

function tooFewItems({ job, count, left }: Turn, items: readonly Selection[]): Verdict {
  const { cpuList } = job.request;
  const cores = items.flatMap((item) =>
    'first' in item && item.last < LIMITS.cpus ? range(item.first, item.last) : [],
  );
  const repairs = cpuList && cores.length >= count ? [replacement(cpuList.written, cores.join(','))] : [];
  const message = `Open MPI 5.0 puts one rank on a host for each comma-separated item of the list, and a range is one item. ${counted(items.length, 'item')} make room for ${count - left} of the ${count} ranks, so it refuses to start. List each core by itself.`;
  return refusal({ kind: 'launch-refused', at: blame(job.launch, cpuList), message, repairs }, job.cluster.assumptions);
}
