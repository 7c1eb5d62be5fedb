import { LIMITS } from '../../text/limits';
import { spanOf, type Value } from '../../text/value';
import type { AllocatedHost, Allocation } from '../allocation';

/** Hosts and slots come from the scheduler, and nothing more is known. */
export function openAllocation(scheduler: Allocation['scheduler'], origin: Value): Allocation {
  return {
    scheduler,
    span: spanOf(origin),
    options: [],
    faults: [],
    placeholderNames: true,
    assumptions: [],
    exclusive: false,
    variables: new Map(),
  };
}

/** What stands for a host whose name the scheduler will choose. */
export function placeholderHost(index: number): string {
  return `node${String(index + 1).padStart(2, '0')}`;
}

/** Undefined past the limit on hosts. */
export function placeholderHosts(
  count: number,
  slotsOf: (index: number) => number | undefined,
): AllocatedHost[] | undefined {
  if (count > LIMITS.hosts) return undefined;
  return Array.from({ length: count }, (_, index) => ({ name: placeholderHost(index), slots: slotsOf(index) }));
}

/** One host's part when tasks are spread evenly, and the first hosts take the remainder. */
export function evenShare(tasks: number, hosts: number, index: number): number {
  return Math.floor(tasks / hosts) + (index < tasks % hosts ? 1 : 0);
}
