import type { Topology } from '../../server/src/topology/topology';
import { Dice } from './dice';
import { countOption, type Draft, type Host, MOST_RANKS, setParameter, totalSlots } from './openmpi-draft';
import { addHostfile, hostListOption, hostNames, nameHosts, randomHosts, textOf } from './openmpi-hosts';
import { addPolicies, type Room, setPolicy } from './openmpi-policies';
import { addRankfile } from './openmpi-rankfiles';
import { LAUNCH_HOST, type Request } from './recording';

/** Random launches, of which most start. The same seed gives the same ones. */
export function openMpiLaunches(
  dialect: string,
  topologies: readonly Topology[],
  seed: number,
  count: number,
): Request[] {
  const dice = new Dice(seed);
  const isVersion5 = dialect === 'openmpi@5.0';
  return dice.several(count, (index) => {
    const draft: Draft = { dice, isVersion5, topology: dice.pick(topologies), prefix: [], options: [], files: {} };
    const programs = dice.weighted([
      [62, oneProgram],
      [18, rankfileProgram],
      [8, oversubscribedProgram],
      [9, severalPrograms],
      [3, sequentialProgram],
    ])(draft);
    if (dice.percent(10)) draft.options.push(dice.pick(BYSTANDERS));
    if (dice.percent(2)) draft.options.push(dice.pick(MISTAKES));
    const words = [...draft.prefix, dice.pick(['mpirun', 'mpiexec']), ...dice.shuffled(draft.options), programs];
    const { topology, files } = draft;
    return { id: `${dialect}-${seed}-${index}`, dialect, topology: topology.name, files, command: words.join(' ') };
  });
}

/** Options that move no rank. */
const BYSTANDERS = ['--report-bindings', '--display-map', '--tag-output', '-x PATH', '--mca btl self,tcp', '--wdir .'];
const MISTAKES = ['-ppn 2', '-genv A 1', '--map-by nodes:', '--bind-to cores', '--rank-by core', '--bind-to=core'];

function oneProgram(draft: Draft): string {
  const { dice, options } = draft;
  const room = addPolicies(draft);
  const hosts = dice.percent(72) ? addHosts(draft, room) : [launchHost(draft)];
  const natural = room.exactly === undefined ? totalSlots(hosts) : room.exactly * hosts.length;
  if (natural <= MOST_RANKS && dice.percent(room.exactly === undefined ? 20 : 60)) return './app';

  const fitting = Math.min(MOST_RANKS, natural, (room.most ?? Infinity) * hosts.length);
  const ranks = dice.weighted([
    [room.exactly === undefined ? 8 : 40, fitting],
    [12, dice.between(1, Math.max(1, fitting))],
    [1, fitting + 1],
  ]);
  options.push(countOption(draft, ranks));
  return './app';
}

function addHosts(draft: Draft, { most = Infinity, exactly }: Room): Host[] {
  const { dice, options } = draft;
  const isTidy = dice.percent(88);
  const hosts = randomHosts(draft, isTidy ? exactly : 1).map(({ name, slots }) => ({
    name,
    slots: isTidy ? Math.max(1, Math.min(slots, most)) : slots,
  }));
  if (dice.percent(96)) {
    nameHosts(draft, hosts);
    return hosts;
  }
  const chosen = hosts.slice(-2);
  addHostfile(
    draft,
    hosts.map(({ name, slots }) => `${name} slots=${slots}`),
  );
  options.push(hostListOption(draft, chosen));
  return chosen;
}

function launchHost({ topology }: Draft): Host {
  return { name: LAUNCH_HOST, slots: topology.objects.core.length };
}

function rankfileProgram(draft: Draft): string {
  addRankfile(draft);
  return './app';
}

function oversubscribedProgram(draft: Draft): string {
  const { dice, isVersion5, options } = draft;
  const hosts = dice.percent(75) ? addHosts(draft, { most: 6 }) : [launchHost(draft)];
  options.push(countOption(draft, Math.min(MOST_RANKS, Math.max(1, totalSlots(hosts) + dice.between(-2, 7)))));
  if (dice.percent(55)) {
    addPolicies(draft);
    options.push('--oversubscribe');
    return './app';
  }
  if (!isVersion5 && dice.percent(20)) setParameter(draft, 'rmaps_base_oversubscribe', '1');
  else setPolicy(draft, 'map', `${dice.pick(['', '', 'slot', 'node', 'core', 'numa'])}:OVERSUBSCRIBE`);
  if (dice.percent(60)) setPolicy(draft, 'bind', dice.pick(['none', 'core', 'core:overload-allowed']));
  return './app';
}

function severalPrograms(draft: Draft): string {
  const { dice, files } = draft;
  const room = dice.percent(65) ? addPolicies(draft) : {};
  const hasOwnHosts = dice.percent(45);
  const hosts = hasOwnHosts || dice.percent(35) ? [launchHost(draft)] : addHosts(draft, room);
  const programs = ['./app', './app2', './a.out'].slice(0, dice.pick([2, 2, 3]));
  const most = Math.max(1, Math.min(5, room.most ?? Infinity, Math.floor(totalSlots(hosts) / programs.length)));
  const segments = programs.map((program, index) => {
    const ranks = dice.between(1, most);
    const own = { name: `node0${dice.percent(88) ? index + 1 : 1}`, slots: ranks + dice.pick([0, 0, 1]) };
    return [...(hasOwnHosts ? [hostListOption(draft, [own])] : []), countOption(draft, ranks), program].join(' ');
  });
  if (dice.percent(70)) return segments.join(' : ');
  files.appfile = textOf(segments);
  return '--app appfile';
}

function sequentialProgram(draft: Draft): string {
  const { dice, options } = draft;
  const names = hostNames(draft);
  const entries = dice.several(dice.between(2, 6), () => dice.pick(names));
  if (dice.percent(75)) addHostfile(draft, entries);
  else options.push(`-H ${entries.join(',')}`);
  options.push('--map-by seq');
  if (dice.percent(50)) options.push(countOption(draft, entries.length + dice.pick([0, 0, 0, -1, 1])));
  if (dice.percent(40)) options.push(`--bind-to ${dice.pick(['core', 'core', 'none', 'socket'])}`);
  return './app';
}
