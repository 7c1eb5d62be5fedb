import { countOption, type Draft, setParameter } from './openmpi-draft';
import { hostNames, nameHosts, textOf } from './openmpi-hosts';

interface RankLine {
  readonly rank: number;
  readonly host: string;
  readonly slot: string;
}

/** A rankfile, with the hosts and options that go with it. */
export function addRankfile(draft: Draft): void {
  const { dice, isVersion5, files, options } = draft;
  const names = hostNames(draft);
  const lines = rankLines(draft, names);
  const slotsOf = (name: string): number => lines.filter(({ host }) => host === name).length;
  const hosts = names.map((name) => ({ name, slots: Math.max(1, slotsOf(name) + dice.pick([0, 0, 0, 1, 2])) }));
  if (dice.percent(isVersion5 ? 95 : 65)) nameHosts(draft, dice.percent(4) ? hosts.slice(-1) : hosts);

  const isRelative = dice.percent(6);
  const equals = dice.percent(8) ? ' = ' : '=';
  const written = withMistake(draft, lines).map(
    ({ rank, host, slot }) =>
      `rank ${rank}${equals}${isRelative ? `+n${names.indexOf(host)}` : host} slot${equals}${slot}`,
  );
  files.rankfile = textOf(dice.percent(10) ? ['# placement', '', ...written] : written);
  nameRankfile(draft);
  if (dice.percent(55)) options.push(countOption(draft, Math.max(1, lines.length + dice.pick([0, 0, 0, 0, 0, -1, 1]))));
  if (dice.percent(20)) options.push(dice.pick(COMPANIONS));
}

const COMPANIONS = [
  '--use-hwthread-cpus',
  '--use-hwthread-cpus',
  '--bind-to core',
  '--bind-to hwthread',
  '--bind-to none',
  '--bind-to core:overload-allowed',
  '--oversubscribe',
  '--map-by core',
  '--rank-by node',
  '--mca rmaps_rank_file_physical 1',
];

function nameRankfile(draft: Draft): void {
  const { dice, isVersion5, options } = draft;
  if (isVersion5) options.push(dice.pick(['--rankfile rankfile', '--map-by rankfile:file=rankfile']));
  else if (dice.percent(6)) setParameter(draft, dice.pick(['orte_rankfile', 'rmaps_rank_file_path']), 'rankfile');
  else options.push(`${dice.pick(['-rf', '--rankfile'])} rankfile`);
}

/** Each host deals its cores out in runs, so that most ranks share none. */
function rankLines(draft: Draft, names: readonly string[]): RankLine[] {
  const { dice, topology } = draft;
  const cores = topology.objects.core.length;
  const width = dice.between(1, Math.min(4, cores / 2));
  const runs = dice.several(Math.floor(cores / width), (index) => index * width);
  const form = dice.pick(slotForms(draft, width));
  const places = names.flatMap((host) =>
    dice
      .shuffled(runs)
      .slice(0, dice.between(1, 3))
      .map((first) => ({ host, slot: (dice.percent(85) ? form : dice.pick(slotForms(draft, width)))(first) })),
  );
  return (dice.percent(50) ? places : dice.shuffled(places)).map((place, rank) => ({ rank, ...place }));
}

/** The ways to write a slot that starts at a given core of the host. */
function slotForms({ dice, topology: { objects } }: Draft, width: number): ((first: number) => string)[] {
  const perSocket = objects.core.length / objects.package.length;
  const socketOf = (core: number): number => Math.floor(core / perSocket);
  const inSocket = (core: number): string => `${socketOf(core)}:${core % perSocket}`;
  const opposite = (core: number): number => (core + perSocket) % objects.core.length;
  const last = (first: number): number => first + width - 1;
  const usual = [
    (first: number) => `${first}`,
    (first: number) => `${first}-${last(first)}`,
    (first: number) => `${first},${last(first)}`,
    inSocket,
    (first: number) => `${inSocket(first)}-${last(first % perSocket)}`,
  ];
  return [
    ...usual,
    ...usual,
    ...usual,
    (first) => `${first}-${last(first)},${opposite(first)}`,
    (first) => `${socketOf(first)}:*`,
    (first) => `${inSocket(first)},${last(first % perSocket)}`,
    (first) => `${inSocket(first)};${inSocket(opposite(last(first)))}`,
    (first) => `${inSocket(first)},${inSocket(opposite(first))}-${last(opposite(first) % perSocket)}`,
    (first) => `S${socketOf(first)}${dice.percent(70) ? `:C${first % perSocket}` : ''}`,
    (first) => `${first};${last(first)}`,
  ];
}

function withMistake({ dice, topology }: Draft, lines: readonly RankLine[]): readonly RankLine[] {
  const victim = dice.pick(lines);
  const replaced = (change: Partial<RankLine>): RankLine[] =>
    lines.map((line) => (line === victim ? { ...line, ...change } : line));
  return dice.weighted<() => readonly RankLine[]>([
    [80, () => lines],
    [6, () => [...lines.slice(0, 1), ...dice.shuffled(lines.slice(1))]],
    [2, () => dice.shuffled(lines)],
    [2, () => replaced({ rank: victim.rank + 1 })],
    [3, () => replaced({ slot: dice.pick([`${topology.cpus.length}`, `${topology.objects.package.length}:0`]) })],
    [3, () => replaced({ slot: dice.pick(lines).slot })],
  ])();
}
