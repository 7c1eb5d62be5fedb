import type { Context, Hardware } from '../../launch/context';
import type { Launch } from '../../launch/launch';
import { launcherOf } from '../../launch/launchers';
import { faultsOf } from '../../launch/read';
import { place } from '../../placement/place';
import type { Placed } from '../../placement/placement';
import { overlay } from '../../text/files';
import { adding, changedCommand, combine, removing, type Change } from './change';
import { hasRealNames, hostChanges } from './hosts';
import { INTEL_MPI_COOKBOOK } from './intelmpi';
import { MPICH_COOKBOOK } from './mpich';
import { OPEN_MPI_COOKBOOK } from './openmpi';
import type { Cookbook, Kitchen, Recipe } from './recipe';
import { optionsFor, withoutPinning, type Target } from './roles';
import { sideFileNamer } from './side-files';
import { SLURM_COOKBOOK } from './slurm';
import { outlineOf, seatsOf, type Outline, type Seat } from './wanted';

/** A search for options that give a launch some placement. */
export interface Quest {
  readonly launch: Launch;
  readonly context: Context;
  readonly target: Target;
  /** The options must pass on each. They are made from the first. */
  readonly trials: readonly [Trial, ...Trial[]];
  /** The user's words for the placement. */
  readonly wording: string;
  /** The ways to try, in order. */
  readonly methods: readonly Method[];
  /** What changes whichever options are chosen. */
  readonly base?: Change;
}

export interface Trial {
  readonly hardware: Hardware;
  /** One placement that will do. */
  readonly seats: readonly Seat[];
  accepts(seats: readonly Seat[]): boolean;
}

/** The launch's own pinning options, policy options, or a rankfile or mask list. */
export type Method = 'as-written' | 'policy' | 'list';

export interface Found {
  readonly method: Method;
  readonly change: Change;
  readonly launch: Launch;
  /** On the first trial's hardware. */
  readonly placement: Placed;
}

const COOKBOOKS: Readonly<Record<Target, Cookbook>> = {
  'openmpi@5.0': OPEN_MPI_COOKBOOK,
  'openmpi@4.1': OPEN_MPI_COOKBOOK,
  'hypermpi@1.3': OPEN_MPI_COOKBOOK,
  'intelmpi@2021': INTEL_MPI_COOKBOOK,
  'mpich@5.0': MPICH_COOKBOOK,
  slurm: SLURM_COOKBOOK,
};

/** Bounds the search: each method simulates about this many ranks, though never fewer than `FEWEST_ATTEMPTS` launches. */
const SIMULATED_RANKS = 400_000;
const FEWEST_ATTEMPTS = 8;
const MOST_ATTEMPTS = 1500;

/** The simplest options that the target's own reader and simulator turn into the placement. */
export function search(quest: Quest): Found | undefined {
  const { launch, context, target, trials, wording } = quest;
  const outline = outlineOf(trials[0].seats, wording);
  const { command } = launch;
  const kitchen = { target, allocation: command.allocation, newFile: sideFileNamer(command, context.files) };
  const hosts = hostChanges(launch, outline, kitchen);
  const budget = Math.min(MOST_ATTEMPTS, Math.max(FEWEST_ATTEMPTS, SIMULATED_RANKS / outline.seats.length));
  for (const method of quest.methods) {
    let attempts = 0;
    for (const candidate of candidates(launch, method, hosts, outline, kitchen)) {
      const found = attempt(quest, combine(quest.base ?? {}, candidate));
      if (found) return { ...found, method };
      if (++attempts >= budget) break;
    }
  }
  return undefined;
}

/** The launch after the change, as the target reads it. */
export function readChanged(launch: Launch, change: Change, target: Target, context: Context): Launch | undefined {
  const texts = new Map(change.files?.map(({ path, text }) => [path, text]));
  const reading = target === launch.reading.dialect ? launch.reading : { dialect: target, stated: true };
  const files = overlay(context.files, texts);
  return launcherOf(target)?.read(changedCommand(launch, change), reading, { ...context, files });
}

function* candidates(
  launch: Launch,
  method: Method,
  hosts: readonly Change[],
  outline: Outline,
  kitchen: Kitchen,
): Iterable<Change> {
  const cleared = method === 'as-written' ? {} : withoutPinning(launch);
  const counts = countChanges(launch, outline.seats.length);
  const recipes = recipesFor(method, outline, kitchen);
  // Hyper MPI heeds only the last program's mapping, and Open MPI 5.0 only the first's.
  const segment = kitchen.target === 'hypermpi@1.3' ? launch.segments.length - 1 : 0;
  function* variations(host: Change, own: readonly Recipe[]): Iterable<Change> {
    for (const count of counts) {
      for (const { words, files } of own) yield combine(count, host, cleared, adding(words, segment), { files });
    }
  }
  const besideHosts = recipes.filter(({ namesHosts }) => !namesHosts);
  for (const host of hosts) yield* variations(host, besideHosts);
  if (!hasRealNames(launch)) return;
  yield* variations(
    removing(optionsFor(launch, 'hosts', 'per-host')),
    recipes.filter(({ namesHosts }) => namesHosts),
  );
}

function recipesFor(method: Method, outline: Outline, kitchen: Kitchen): Recipe[] {
  const cookbook = COOKBOOKS[kitchen.target];
  if (method === 'as-written') return [{ words: [] }];
  if (method === 'list') return [...cookbook.lists(outline, kitchen)];
  return Array.from(cookbook.policies(outline, kitchen.target), (words) => ({ words }));
}

/** A count that the launch leaves open stays open if it can. */
function countChanges(launch: Launch, ranks: number): Change[] {
  const isOpen = launch.segments.length === 1 && optionsFor(launch, 'count').length === 0;
  return isOpen ? [{}, adding(['-n', String(ranks)])] : [{}];
}

function attempt({ launch, context, target, trials }: Quest, change: Change): Omit<Found, 'method'> | undefined {
  let first: Omit<Found, 'method'> | undefined;
  for (const trial of trials) {
    const { hardware } = trial;
    const changed = readChanged(launch, change, target, { ...context, hardware });
    if (!changed || hasNewFault(changed, launch)) return undefined;
    const placement = place(changed, hardware);
    if (placement.outcome !== 'placed') return undefined;
    const seats = seatsOf(placement.ranks, hardware);
    if (!seats || !trial.accepts(seats)) return undefined;
    first ??= { change, launch: changed, placement };
  }
  return first;
}

/** Options that work by luck, with some of them ignored or overridden, are not offered. */
function hasNewFault(changed: Launch, original: Launch): boolean {
  const kindsOf = (launch: Launch): string[] =>
    faultsOf(launch).flatMap(({ kind, severity }) => (severity === 'info' ? [] : [kind]));
  const known = kindsOf(original);
  return kindsOf(changed).some((kind) => !known.includes(kind));
}
