import { sum } from '../../server/src/text/collections';
import type { Topology } from '../../server/src/topology/topology';
import type { Dice } from './dice';

/** An Open MPI launch in the making. */
export interface Draft {
  readonly dice: Dice;
  readonly isVersion5: boolean;
  readonly topology: Topology;
  readonly prefix: string[];
  readonly options: string[];
  readonly files: Record<string, string>;
}

export interface Host {
  readonly name: string;
  readonly slots: number;
}

/** Each rank is a real process, so larger jobs only slow the recorder. */
export const MOST_RANKS = 28;

export function totalSlots(hosts: readonly Host[]): number {
  return sum(hosts, ({ slots }) => slots);
}

export function countOption({ dice }: Draft, ranks: number): string {
  return `${dice.pick(['-np', '-np', '-np', '-n', '-n', '--np', '-c'])} ${ranks}`;
}

/** Sets one of the launcher's own MCA parameters, on the command line or in the environment. */
export function setParameter({ dice, isVersion5, prefix, options }: Draft, name: string, value: string): void {
  if (dice.percent(40)) prefix.push(`${isVersion5 && dice.percent(80) ? 'PRTE' : 'OMPI'}_MCA_${name}=${value}`);
  else options.push(`${dice.pick(['--mca', isVersion5 ? '--prtemca' : '-mca'])} ${name} ${value}`);
}
