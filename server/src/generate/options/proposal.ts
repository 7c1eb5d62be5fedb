import type { Launch } from '../../launch/launch';
import type { Placed } from '../../placement/placement';
import type { Intent } from '../../text/report';
import { code, listed } from '../../text/words';
import { combine, intentsOf, textOf, type SideFile } from './change';
import { optionsFor, type Target } from './roles';
import type { Found, Quest } from './search';
import { STAND_IN_NOTE } from './stand-ins';

/** A rewrite of a launch that the simulator has confirmed. */
export interface Proposal {
  readonly declined?: undefined;
  readonly dialect: Target;
  readonly intents: readonly Intent[];
  /** The whole new command, and the files that it needs. */
  readonly words: readonly string[];
  readonly files: readonly SideFile[];
  /** Absent if it was checked on made-up or implied hosts only. */
  readonly placement?: Placed;
  /** It lists CPUs or cores by number. */
  readonly isTiedToTopology: boolean;
  /** Whole sentences. */
  readonly notes: readonly string[];
}

export interface Declined {
  /** Why there is no rewrite, and what to do about it. */
  readonly declined: string;
}

const LOGIN = /^[^#\n]*(@|\b(user([-_]?name)?|port) *=)/m;
const NAMES_CPUS = /rankfile|^-rf$|cpu-set|cpu-list|pe-list|user:|(map|mask)_cpu|_LIST|0x|list:/;

export function proposalOf({ launch, target, trials }: Quest, found: Found, notes: readonly string[]): Proposal {
  const { change, method, placement } = found;
  const { variables, files } = combine(change);
  const isBlind = trials.length > 1;
  const isTiedToTopology = method === 'list' || namesCpus(found.launch);
  const topologies = [...new Set(trials[0].seats.map(({ topology }) => topology.name))].map(code);
  const tie = `This lists cores by number, so it is tied to one topology: ${listed(topologies, 'and')}.`;
  return {
    dialect: target,
    intents: intentsOf(launch, change),
    words: [
      ...(variables.length > 0 ? ['env', ...variables.map(textOf)] : []),
      ...found.launch.command.words.map(({ text }) => text),
    ],
    files,
    placement: isBlind ? undefined : placement,
    isTiedToTopology,
    notes: [
      ...(isBlind ? [STAND_IN_NOTE] : isTiedToTopology ? [tie] : []),
      ...notes,
      ...lostLogins(launch, found.launch),
      ...placement.assumptions.map((assumption) => `Assumed: ${assumption}.`),
    ],
  };
}

/** Hosts that are written afresh are names and slots alone. */
function lostLogins(before: Launch, after: Launch): string[] {
  const hasLogins = (launch: Launch): boolean =>
    [
      ...launch.files.map(({ kind, data }) => (/host|rank/.test(kind) ? data?.source : undefined)),
      ...optionsFor(launch, 'hosts').flatMap(({ values }) => values),
    ].some((text) => LOGIN.test(text?.text ?? ''));
  const note = "The hosts' user names and ports are not carried over. Put them in `~/.ssh/config`.";
  return hasLogins(before) && !hasLogins(after) ? [note] : [];
}

function namesCpus(launch: Launch): boolean {
  return optionsFor(launch, 'pinning').some(({ words }) => words.some(({ text }) => NAMES_CPUS.test(text)));
}
