import type { Draft, Host } from './openmpi-draft';
import { LAUNCH_HOST } from './recording';

const NAMES = ['node01', 'node02', 'node03', 'node04'];

export function hostNames({ dice }: Draft): string[] {
  const all = dice.percent(25) ? dice.shuffled(NAMES) : NAMES;
  const names = all.slice(0, dice.pick([1, 2, 2, 2, 3, 3, 4]));
  if (dice.percent(12)) names[dice.between(0, names.length - 1)] = dice.pick([LAUNCH_HOST, 'localhost']);
  return names;
}

/** Hosts that have at least `fewest` slots each, most often as many as each other. */
export function randomHosts(draft: Draft, fewest = 1): Host[] {
  const { dice, topology } = draft;
  const most = dice.percent(90) ? topology.objects.core.length : Infinity;
  const count = (): number => Math.max(fewest, Math.min(most, dice.pick([1, 2, 2, 3, 4, 4, 5, 6, 8, 8, 12])));
  const common = dice.percent(60) ? count() : undefined;
  return hostNames(draft).map((name) => ({ name, slots: common ?? count() }));
}

export function nameHosts(draft: Draft, hosts: readonly Host[]): void {
  const { dice, options } = draft;
  if (dice.percent(50)) options.push(hostListOption(draft, hosts));
  else addHostfile(draft, hostfileLines(draft, hosts));
}

export function hostListOption({ dice }: Draft, hosts: readonly Host[]): string {
  const items = dice.percent(80)
    ? hosts.map(({ name, slots }) => (slots === 1 && dice.percent(50) ? name : `${name}:${slots}`))
    : hosts.flatMap(({ name, slots }) => dice.several(slots, () => name));
  return `${dice.pick(['-H', '-H', '-host', '--host'])} ${items.join(',')}`;
}

export function addHostfile({ dice, files, options }: Draft, lines: readonly string[]): void {
  files.hostfile = textOf(lines);
  options.push(`${dice.pick(['--hostfile', '--hostfile', '-hostfile', '-machinefile', '--machinefile'])} hostfile`);
}

export function textOf(lines: readonly string[]): string {
  return `${lines.join('\n')}\n`;
}

function hostfileLines({ dice }: Draft, hosts: readonly Host[]): string[] {
  const each = (line: (host: Host) => string) => (): string[] => hosts.map(line);
  const repeated = (): string[] => hosts.flatMap(({ name, slots }) => dice.several(slots, () => name));
  const lines = dice.weighted([
    [50, each(({ name, slots }) => `${name} slots=${slots}`)],
    [12, repeated],
    [4, () => dice.shuffled(repeated())],
    [6, each(({ name, slots }) => (dice.percent(70) ? name : `${name} slots=${slots}`))],
    [4, each(({ name, slots }) => `  ${name}\t${dice.pick(['slots', 'cpu', 'count'])} = ${slots} `)],
    [4, each(({ name, slots }) => `${name} slots=${slots}  # rack 1`)],
    [4, each(({ name, slots }) => `${name} slots=${slots} max_slots=${slots + dice.between(0, 3)}`)],
    [2, each(({ name, slots }) => `${name} ${dice.pick(['max_slots', 'max-slots'])}=${slots}`)],
    [2, each(({ name, slots }) => `hpc@${name} slots=${slots}`)],
    [2, each(({ name, slots }) => `${name.replace(/^node0/, '10.0.0.1')} slots=${slots}`)],
    [2, () => [...hosts.map(({ name, slots }) => `${name} slots=${slots}`), dice.pick(hosts).name]],
    [1, () => ['node09 slots=0', ...repeated()]],
    [1, each(({ name, slots }) => `${name} ${slots}`)],
    [2, each(({ name, slots }) => `${name}${dice.pick([' slot=', ' SLOTS=', ' gpus=1 slots=', ':'])}${slots}`)],
    [1, each(({ name, slots }) => `${name} slots=${slots}\r`)],
  ])();
  return dice.percent(10) ? ['# compute nodes', '', ...lines] : lines;
}
