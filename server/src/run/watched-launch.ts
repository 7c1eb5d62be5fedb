import { existsSync, statSync } from 'node:fs';
import { isNodeLaunch } from '../launch/ascend/node-launch';
import { baseName } from '../launch/command';
import type { Hardware } from '../launch/context';
import type { Launch } from '../launch/launch';
import { resolvePath } from '../launch/named-file';
import { place } from '../placement/place';
import type { Placement } from '../placement/placement';
import { code } from '../text/words';
import { launchOf, maskFrom, type Call } from './call';
import type { KnownHosts } from './hosts';
import type { Conversation } from './listener';
import { PINNING_TOOL, pinnedProgram } from './probing';
import { judge, type Sighting, type Verdict } from './verdict';

const PINS_IN_SCRIPT = /^[^#\n]*\b(taskset|numactl|hwloc-bind|likwid-pin|sched_setaffinity)\b/m;
/** Enough for any script, and it spares reading a large executable. */
const MOST_SCRIPT_BYTES = 256 * 1024;

/** One job as it really starts: one command, or the turns of a loop that each start one rank. */
export class WatchedLaunch {
  readonly sightings = new Map<number, Sighting>();
  private readonly calls: [Call, ...Call[]];
  private size: number | undefined;
  /** Without `--node_rank`, msrun's workers learn their ranks only later. */
  private areRanksNumbered = true;
  /** Calls of ranks that have not ended yet. One may still be describing its host. */
  private conversations = 0;

  constructor(
    readonly call: Call,
    readonly launch: Launch,
    private readonly hosts: KnownHosts,
  ) {
    this.calls = [call];
  }

  /** Takes another turn of the same loop, unless its rank has had a turn already. */
  join(call: Call, launch: Launch): boolean {
    const rankOf = (turn: Launch | undefined): number | undefined =>
      turn && isNodeLaunch(turn) ? turn.workers[0]?.rank : undefined;
    const isTurn = this.isLoop && launch.reading.dialect === 'process' && call.site === this.call.site;
    if (!isTurn || this.calls.some((earlier) => rankOf(launchOf(earlier)) === rankOf(launch))) return false;
    this.calls.push(call);
    return true;
  }

  /** No launcher says how many turns a loop will take. */
  get isLoop(): boolean {
    return this.launch.reading.dialect === 'process';
  }

  get hasStarted(): boolean {
    const { ranks, ranksPerHost } = this.launch.shape;
    const written = isNodeLaunch(this.launch) ? ranksPerHost : ranks;
    const expected = this.isLoop ? this.calls.length : (this.size ?? written?.value);
    return this.conversations === 0 && this.sightings.size >= (expected ?? Infinity);
  }

  async hearRank(conversation: Conversation): Promise<void> {
    const host = await conversation.receive();
    const number = parseInt(await conversation.receive(), 10);
    const size = parseInt(await conversation.receive(), 10);
    const cpus = maskFrom(await conversation.receive());
    this.areRanksNumbered &&= !Number.isNaN(number);
    const rank = this.areRanksNumbered ? number : this.sightings.size;
    this.size = size || this.size;
    // A process that a rank spawns, or that is restarted, may use its number again.
    if (!this.sightings.has(rank)) this.sightings.set(rank, { host, cpus });
    if (!this.hosts.claimDescription(host, this.call.site.context.hardware)) return;
    this.conversations++;
    try {
      conversation.send('describe');
      this.hosts.describe(host, await conversation.receive(), await conversation.receive());
    } finally {
      this.conversations--;
    }
  }

  placement(): Placement {
    if (!this.areRanksNumbered)
      return { outcome: 'unknown', reason: 'the ranks start without their numbers, and are listed as they came' };
    const hardware = this.hardware();
    const placements = this.calls.map((call) => place(launchOf(call, hardware) ?? this.launch, hardware));
    return placements.reduce((all, turn) => {
      if (all.outcome !== 'placed' || turn.outcome !== 'placed') return all.outcome === 'placed' ? turn : all;
      return { ...all, ranks: [...all.ranks, ...turn.ranks] };
    });
  }

  verdict(): Verdict {
    const { call, sightings, size } = this;
    return judge({
      placement: this.placement(),
      sightings,
      size,
      launchHost: call.host,
      launcherCpus: call.cpus,
      hardware: this.hardware(),
      laterPinning: laterPinning(this.launch, call),
    });
  }

  private hardware(): Hardware {
    const rankHosts = new Set(Array.from(this.sightings.values(), ({ host }) => host));
    return this.hosts.hardware(this.call.site.context.hardware, this.call.host, [...rankHosts]);
  }
}

/** What sets the ranks' masks after the launcher has, so that the plan does not decide them. */
function laterPinning({ segments, settings }: Launch, call: Call): string | undefined {
  if (call.installed?.pinsAgain) return 'MVAPICH binds each rank again in `MPI_Init`';
  if (/^[12]|mode:[12]/.test(settings.get('CPU_AFFINITY_CONF')?.value.text ?? ''))
    return '`CPU_AFFINITY_CONF` makes torch_npu bind each rank after it has started';
  for (const segment of segments) {
    const words = segment.program ? [segment.program, ...segment.arguments] : [];
    const program = pinnedProgram(segment);
    const tool = words.find((word) => PINNING_TOOL.test(baseName(word)));
    if (tool) return `${code(tool.text)} sets each rank's mask after the launcher has`;
    const [inline] =
      program && /^(ba|da)?sh$|^python[\d.]*$/.test(baseName(program))
        ? segment.arguments.filter(({ text }) => !text.startsWith('-'))
        : [];
    const script = (inline ?? program)?.text ?? '';
    const pinner = PINS_IN_SCRIPT.exec(`${script}\n${scriptText(script, call)}`)?.[1];
    if (pinner) return `the program calls ${code(pinner)}, so the masks at its start may not last`;
  }
  return undefined;
}

function scriptText(name: string, { folder, files }: Call): string {
  const path = resolvePath(name, folder) ?? name;
  const isSmall = existsSync(path) && statSync(path).size <= MOST_SCRIPT_BYTES;
  return isSmall ? (files.read(path).source?.text ?? '') : '';
}
