import type { Launch } from '../../launch/launch';
import { attempt, type Miss, type Passed, type Test } from './attempt';
import { adding, combine, removing, type Change } from './change';
import { hasRealNames, hostChanges } from './hosts';
import { INTEL_MPI_COOKBOOK } from './intelmpi';
import { MPICH_COOKBOOK } from './mpich';
import { OPEN_MPI_COOKBOOK } from './openmpi';
import type { Cookbook, Destination, Recipe } from './recipe';
import { familyOf, optionsFor, withoutPinning, type Target } from './roles';
import { sideFileNamer } from './side-files';
import { SLURM_COOKBOOK } from './slurm';
import { isScattered, outlineOf, type Outline } from './wanted';

/** A search for options that give a launch some placement. */
export interface Quest extends Test {
  /** The user's words for the placement. */
  readonly wording: string;
  /** The ways to try, in order. */
  readonly methods: readonly Method[];
  /** What changes whichever options are chosen. */
  readonly base?: Change;
  /** What the launch's own pinning options need to be read by the target. */
  readonly respelling?: Change;
}

/** The launch's own pinning options, policy options, or a rankfile or mask list. */
export type Method = 'as-written' | 'policy' | 'list';

export interface Found extends Passed {
  readonly method: Method;
}

/** It is told how each change that it yields has missed. */
type Candidates = Generator<Change, void, Miss>;

const COOKBOOKS: Readonly<Record<Target, Cookbook>> = {
  'openmpi@5.0': OPEN_MPI_COOKBOOK,
  'openmpi@4.1': OPEN_MPI_COOKBOOK,
  'hypermpi@1.3': OPEN_MPI_COOKBOOK,
  'intelmpi@2021': INTEL_MPI_COOKBOOK,
  'mpich@5.0': MPICH_COOKBOOK,
  slurm: SLURM_COOKBOOK,
};

/** Each method may simulate about this many ranks in all, within the two bounds on its attempts. */
const SIMULATED_RANKS = 2_000_000;
const FEWEST_ATTEMPTS = 16;
const MOST_ATTEMPTS = 500;

/** The simplest options that the target's own reader and simulator turn into the placement. */
export function search(quest: Quest): Found | undefined {
  const { launch, context, target, trials, wording, base = {}, respelling = {} } = quest;
  const outline = outlineOf(trials[0].seats, wording);
  const { command } = launch;
  const destination = { target, allocation: command.allocation, newFile: sideFileNamer(command, context.files) };
  const budget = Math.min(MOST_ATTEMPTS, Math.max(FEWEST_ATTEMPTS, SIMULATED_RANKS / outline.seats.length));
  // Only Hydra takes the order of the hosts apart from the pinning, so elsewhere no policy can scatter ranks.
  const needsList = familyOf(target) !== 'hydra' && isScattered(outline, launch.segments.length);
  for (const method of quest.methods.filter((each) => each !== 'policy' || !needsList)) {
    const changes = candidates(launch, method, outline, destination);
    for (let step = changes.next(), attempts = 0; !step.done && attempts < budget; attempts++) {
      const outcome = attempt(quest, combine(base, method === 'as-written' ? respelling : {}, step.value));
      if (typeof outcome !== 'string') return { ...outcome, method };
      step = changes.next(outcome);
    }
  }
  return undefined;
}

/** Hosts left as they are count for more than simple pinning options, so hosts are varied last. */
function* candidates(launch: Launch, method: Method, outline: Outline, destination: Destination): Candidates {
  const { target } = destination;
  const cleared = method === 'as-written' ? {} : withoutPinning(launch);
  const recipes = recipesFor(method, outline, destination);
  const orderings = method === 'policy' ? (COOKBOOKS[target].orderings?.(outline, target) ?? []) : [];
  // Hyper MPI heeds only the last program's mapping, and Open MPI 5.0 only the first's.
  const segment = target === 'hypermpi@1.3' ? launch.segments.length - 1 : 0;

  function* variations(hosts: Change, hopeful: Set<Recipe>): Candidates {
    for (const count of countChanges(launch, outline.seats.length)) {
      const misordered: Change[] = [];
      for (const recipe of hopeful) {
        const change = combine(count, hosts, cleared, adding(recipe.words, segment), { files: recipe.files });
        const miss = yield change;
        if (miss === 'wrong-order') misordered.push(change);
        if (miss === 'wrong-masks' && method === 'policy') hopeful.delete(recipe);
      }
      for (const change of misordered) for (const words of orderings) yield combine(change, adding(words, segment));
    }
  }

  const besideHosts = new Set(recipes.filter(({ namesHosts }) => !namesHosts));
  for (const hosts of besideHosts.size > 0 ? hostChanges(launch, outline, destination) : [])
    yield* variations(hosts, besideHosts);
  const withHosts = new Set(recipes.filter(({ namesHosts }) => namesHosts));
  if (hasRealNames(launch)) yield* variations(removing(optionsFor(launch, 'hosts', 'per-host')), withHosts);
}

function recipesFor(method: Method, outline: Outline, destination: Destination): Recipe[] {
  const cookbook = COOKBOOKS[destination.target];
  if (method === 'as-written') return [{ words: [] }];
  if (method === 'list') return [...cookbook.lists(outline, destination)];
  return Array.from(cookbook.policies(outline, destination.target), (words) => ({ words }));
}

/** A count that the launch leaves open stays open if it can. */
function countChanges(launch: Launch, ranks: number): Change[] {
  const isOpen = launch.segments.length === 1 && optionsFor(launch, 'count').length === 0;
  return isOpen ? [{}, adding(['-n', String(ranks)])] : [{}];
}
