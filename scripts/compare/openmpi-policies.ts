import { formatCpuList, toCpuSet } from '../../server/src/topology/cpu-set';
import type { Level } from '../../server/src/topology/topology';
import { type Draft, setParameter } from './openmpi-draft';

/** How many ranks a host should get, for the launch to be likely to start. */
export interface Room {
  readonly most?: number;
  /** The policy itself counts this many. */
  readonly exactly?: number;
}

/** Mapping, ranking and binding options, in any of their spellings. */
export function addPolicies(draft: Draft): Room {
  const { dice, options } = draft;
  if (dice.percent(7)) options.push('--use-hwthread-cpus');
  return dice.weighted([
    [14, addBindingAlone],
    [34, addMapping],
    [16, addWideRanks],
    [14, addPattern],
    [8, addPerHostCount],
    [6, addCpuList],
    [3, addOldSpelling],
  ])(draft);
}

const OBJECTS: readonly Level[] = ['package', 'numa', 'l3', 'l2', 'l1', 'core', 'thread'];
const USUAL_OBJECTS: readonly Level[] = ['package', 'package', 'package', 'numa', 'numa', 'l3', 'core', ...OBJECTS];
const PARAMETERS = {
  map: ['rmaps_base_mapping_policy', 'rmaps_default_mapping_policy'],
  rank: ['rmaps_base_ranking_policy', 'rmaps_default_ranking_policy'],
  bind: ['hwloc_base_binding_policy', 'hwloc_default_binding_policy'],
} as const;
const OPTIONS = { map: '--map-by', rank: '--rank-by', bind: '--bind-to' };

export function setPolicy(draft: Draft, kind: keyof typeof OPTIONS, value: string): void {
  const { dice, isVersion5, options } = draft;
  const [name4, name5] = PARAMETERS[kind];
  if (dice.percent(10)) setParameter(draft, isVersion5 === dice.percent(85) ? name5 : name4, value);
  else if (!isVersion5 && dice.percent(8)) options.push(`${OPTIONS[kind].slice(1)} ${value}`);
  else options.push(`${OPTIONS[kind]} ${dice.percent(4) ? value.toUpperCase() : value}`);
}

function addBindingAlone(draft: Draft): Room {
  if (draft.dice.percent(60)) addBinding(draft);
  if (draft.dice.percent(10)) addRanking(draft);
  return {};
}

function addMapping(draft: Draft): Room {
  const { dice, isVersion5 } = draft;
  const level = dice.percent(70) ? dice.pick(USUAL_OBJECTS) : undefined;
  const qualifiers = [
    ...(level && dice.percent(18) ? [dice.pick(['SPAN', 'span'])] : []),
    ...(dice.percent(8) ? [dice.pick(['OVERSUBSCRIBE', 'oversubscribe', 'NOOVERSUBSCRIBE'])] : []),
    ...(isVersion5 && dice.percent(8) ? [dice.pick(['HWTCPUS', 'HWTCPUS', 'CORECPUS', 'NOLOCAL'])] : []),
  ];
  setPolicy(draft, 'map', qualified(draft, level ? wordFor(draft, level) : dice.pick(['slot', 'node']), qualifiers));
  if (dice.percent(65)) addBinding(draft, level);
  if (dice.percent(28)) addRanking(draft);
  return {};
}

function addWideRanks(draft: Draft): Room {
  const { dice, topology, options } = draft;
  const level = dice.percent(55) ? dice.pick(USUAL_OBJECTS.slice(0, dice.percent(92) ? 6 : undefined)) : undefined;
  const width = widthWithin(draft, coresPer(draft, level));
  const extra = dice.percent(12) ? [dice.pick(['OVERSUBSCRIBE', ...(level ? ['SPAN'] : [])])] : [];
  const policy = level ? wordFor(draft, level) : dice.pick(['slot', 'slot', 'node']);
  if (dice.percent(6)) options.push(`${dice.pick(['--cpus-per-proc', '--cpus-per-rank'])} ${width}`);
  else setPolicy(draft, 'map', qualified(draft, policy, [`${dice.pick(['PE', 'pe'])}=${width}`, ...extra]));
  if (dice.percent(50)) addUnitBinding(draft);
  if (dice.percent(15)) addRanking(draft);
  if (dice.percent(20)) options.push(`-x OMP_NUM_THREADS=${width}`);
  return { most: Math.floor(topology.objects.core.length / width) };
}

function addPattern(draft: Draft): Room {
  const { dice, topology } = draft;
  const level = dice.percent(70) ? dice.pick(USUAL_OBJECTS.slice(0, dice.percent(90) ? 6 : undefined)) : undefined;
  const each = dice.between(1, Math.min(4, coresPer(draft, level)));
  const isWide = dice.percent(45);
  const qualifiers = isWide ? [`PE=${widthWithin(draft, coresPer(draft, level) / each)}`] : [];
  setPolicy(draft, 'map', qualified(draft, `ppr:${each}:${level ? wordFor(draft, level) : 'node'}`, qualifiers));
  if (isWide && dice.percent(45)) addUnitBinding(draft);
  if (!isWide && dice.percent(50)) addBinding(draft, level);
  if (dice.percent(15)) addRanking(draft);
  return { exactly: each * (level ? topology.objects[level].length : 1) };
}

function addPerHostCount(draft: Draft): Room {
  const { dice, isVersion5, topology, options } = draft;
  const count = dice.between(1, 4);
  const [option, exactly] = dice.weighted<readonly [string, number]>([
    [6, [`${dice.pick(['-N', '-npernode', '--npernode'])} ${count}`, count]],
    [2, [`--npersocket ${count}`, count * topology.objects.package.length]],
    [1, ['--pernode', 1]],
  ]);
  options.push(option);
  if (dice.percent(isVersion5 ? 5 : 25)) setPolicy(draft, 'map', dice.pick(['socket', 'core', 'node', 'slot', 'numa']));
  if (dice.percent(40)) addBinding(draft);
  return { exactly };
}

function addCpuList(draft: Draft): Room {
  const { dice, isVersion5, topology, options } = draft;
  const cores = topology.objects.core.length / (dice.percent(70) ? topology.objects.package.length : 1);
  const chosen = toCpuSet(dice.several(dice.between(2, 6), () => dice.between(0, cores - 1)));
  const first = dice.between(0, cores - 2);
  const range = `${first}-${dice.between(first + 1, cores - 1)}`;
  const list = dice.pick([chosen.join(','), chosen.join(','), formatCpuList(chosen), range]);
  const qualifier = dice.pick(['', '', ':ordered']);
  if (isVersion5 && dice.percent(50)) options.push(`--map-by pe-list=${list}${qualifier}`);
  else options.push(`${dice.pick(['--cpu-set', '--cpu-list'])} ${list}`);
  if (!isVersion5 && qualifier) options.push('--bind-to cpu-list:ordered');
  else if (dice.percent(35)) addUnitBinding(draft);
  return { most: list.split(',').length };
}

function addOldSpelling({ dice, options }: Draft): Room {
  options.push(dice.pick(['--bynode', '--byslot', '--bycore', '--bind-to-core', '--bind-to-socket', '--nolocal']));
  return {};
}

/** 5.0 refuses a binding wider than the mapping, so it is asked for one less often. */
function addBinding(draft: Draft, mapped?: Level): void {
  const { dice, isVersion5 } = draft;
  const allowed = isVersion5 && mapped && dice.percent(90) ? OBJECTS.slice(OBJECTS.indexOf(mapped)) : USUAL_OBJECTS;
  const level = dice.percent(40) ? 'core' : dice.pick(allowed);
  const qualifier = dice.percent(12) ? dice.pick([':overload-allowed', ':overload-allowed', ':if-supported']) : '';
  setPolicy(draft, 'bind', dice.percent(12) ? 'none' : wordFor(draft, level) + qualifier);
}

function addUnitBinding(draft: Draft): void {
  const value = draft.dice.weighted([
    [14, 'core'],
    [3, 'hwthread'],
    [1, 'core:overload-allowed'],
    [1, 'none'],
    [1, 'socket'],
  ]);
  setPolicy(draft, 'bind', value);
}

function addRanking(draft: Draft): void {
  const { dice, isVersion5 } = draft;
  const object = wordFor(draft, dice.pick(USUAL_OBJECTS)) + dice.pick(['', '', ':span', ':fill']);
  const others = isVersion5 ? ['fill', 'span'] : [object, object, object, 'core'];
  setPolicy(draft, 'rank', dice.pick(['slot', 'node', ...others]));
}

function qualified({ isVersion5 }: Draft, policy: string, qualifiers: readonly string[]): string {
  return qualifiers.length === 0 ? policy : `${policy}:${qualifiers.join(isVersion5 ? ':' : ',')}`;
}

function wordFor({ dice, isVersion5 }: Draft, level: Level): string {
  if (level === 'package') return dice.percent(isVersion5 ? 65 : 2) ? 'package' : 'socket';
  if (level === 'thread') return 'hwthread';
  return level === 'numa' || level === 'core' ? level : `${level}cache`;
}

/** The cores of one object, or of the host. */
function coresPer({ topology: { objects } }: Draft, level: Level | undefined): number {
  return Math.max(1, Math.floor(objects.core.length / (level ? objects[level].length : 1)));
}

function widthWithin({ dice }: Draft, cores: number): number {
  return dice.pick([1, 2, 2, 2, 3, 4, 4, 6, 8, 16].filter((width) => width <= Math.max(2, cores)));
}
