import { compressHostList } from '../../syntax/host-list';
import type { Destination, Recipe } from './recipe';
import type { Outline } from './wanted';

export interface HostSlots {
  readonly name: string;
  /** Absent when the host's cores decide. */
  readonly slots?: number;
}

/** More than these read better in a file. */
const MOST_HOSTS_IN_A_COMMAND = 8;

/** The options that name these hosts with these slots. */
export function hostRecipe(hosts: readonly HostSlots[], destination: Destination, prefersFile = false): Recipe {
  const names = hosts.map(({ name }) => name);
  const usesFile = prefersFile || hosts.length > MOST_HOSTS_IN_A_COMMAND;
  const counted = hosts.map(({ name, slots }) => (slots === undefined ? name : `${name}:${slots}`));
  const inFile = (option: string, lines: readonly string[]): Recipe => {
    const file = destination.newFile('hosts', lines.map((line) => `${line}\n`).join(''));
    return { words: [option, file.name], files: [file] };
  };
  switch (destination.target) {
    case 'slurm':
      return { words: [`--nodes=${new Set(names).size}`, `--nodelist=${compressHostList([...new Set(names)])}`] };
    case 'mpich@5.0':
      return usesFile ? inFile('-f', counted) : { words: ['-hosts', counted.join(',')] };
    case 'intelmpi@2021': {
      // Only a machine file can give hosts different counts.
      const [common, ...others] = new Set(hosts.map(({ slots }) => slots));
      if (common === undefined && others.length === 0)
        return usesFile ? inFile('-f', names) : { words: ['-hosts', names.join(',')] };
      if (usesFile || others.length > 0) return inFile('-machinefile', counted);
      return { words: ['-hosts', names.join(','), '-ppn', String(common)] };
    }
    default:
      return usesFile
        ? inFile(
            '--hostfile',
            hosts.map(({ name, slots }) => (slots === undefined ? name : `${name} slots=${slots}`)),
          )
        : { words: ['-H', hosts.map(({ name, slots }) => `${name}:${slots ?? '*'}`).join(',')] };
  }
}

/** Each host once, with a slot for each of its ranks. */
export function totalsOf({ byHost }: Outline): HostSlots[] {
  return [...byHost].map(([name, seats]) => ({ name, slots: seats.length }));
}

/** An entry for each stretch of ranks on one host. */
export function runsOf({ seats }: Outline): HostSlots[] {
  const runs: { name: string; slots: number }[] = [];
  for (const { host } of seats) {
    const last = runs.at(-1);
    if (last?.name === host) last.slots++;
    else runs.push({ name: host, slots: 1 });
  }
  return runs;
}

/** How many ranks in a row the first host gets. */
export function firstRunOf({ seats }: Outline): number {
  const end = seats.findIndex(({ host }) => host !== seats[0]?.host);
  return end < 0 ? seats.length : end;
}

/** MPICH's way to give every rank its host, for a list that holds the hosts in the order of their first use. */
export function rankMapWords({ seats, byHost }: Outline): string[] {
  const positions = new Map([...byHost.keys()].map((host, index) => [host, index]));
  return ['-rankmap', seats.map(({ host }) => positions.get(host)).join(',')];
}
