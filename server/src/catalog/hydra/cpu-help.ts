import { describeCpus, numbered } from '../../topology/describe';
import type { GrammarContext, ValueHint } from '../grammar';
import type { CpuItem } from './values/cpu-item';

/** More would bury the line that they annotate. */
const MOST_HINTS = 16;

/** Sockets and cores if the topology is known, else just the CPU numbers. */
export function describeItem(item: Pick<CpuItem, 'cpus'>, { topology }: GrammarContext): string {
  const cpus = item.cpus();
  if (topology) return describeCpus(topology, cpus);
  return cpus.length > 0 ? numbered('CPU', cpus) : 'no CPUs';
}

export function hintsFor(items: readonly CpuItem[], context: GrammarContext): ValueHint[] {
  return items
    .slice(0, MOST_HINTS)
    .map((item) => ({ start: item.start, end: item.end, label: describeItem(item, context) }));
}
