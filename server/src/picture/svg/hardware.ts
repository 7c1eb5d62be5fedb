import { cached } from '../../text/collections';
import { counted } from '../../text/words';
import type { Topology } from '../../topology/topology';
import { describeTenant, hostName } from '../captions';
import {
  type Core,
  countRanksOnCpu,
  type Domain,
  hasRoamingRanks,
  type HostView,
  inRows,
  type Socket,
  socketsOf,
  type Tenant,
} from '../host-view';
import {
  type Box,
  flow,
  FRAME_MARGINS,
  framed,
  GAP,
  LABEL,
  label,
  NOTE,
  row,
  stack,
  textElement,
  type TextStyle,
  TIGHT_GAP,
} from './boxes';
import { CELL_SIZE, cellWidthFor, drawCell, type RankTargets, titled } from './cell';
import type { Attributes } from './markup';
import { DEPARTED, IDLE, OPEN, rankPaint } from './theme';

const CORE_TEXT: TextStyle = { size: 8.5, muted: true };
const CORE_LABEL_HEIGHT = 11;
const THREAD_GAP = 2;
/** A wide mask's description is repeated in each of its cells, so it has to be bounded. */
const LONGEST_TOOLTIP = 240;

/** What every cell of one host needs. */
interface Scene {
  readonly view: HostView;
  readonly targets: RankTargets;
  readonly cellWidth: number;
  readonly vacant: { readonly paint: Attributes; readonly words: string };
  readonly corePrefix: string | undefined;
  readonly descriptions: Map<Tenant, string>;
}

/** Sockets hold NUMA domains, which hold rows of cores. A core is a column of its threads. */
export function drawHardware(view: HostView, topology: Topology, targets: RankTargets, width: number): Box {
  const highestRank = view.tenants.reduce((highest, tenant) => Math.max(highest, tenant.ranks[0] ?? 0), 0);
  const scene: Scene = {
    view,
    targets,
    cellWidth: cellWidthFor(String(highestRank)),
    vacant: hasRoamingRanks(view) ? { paint: OPEN, words: 'no rank is bound here' } : { paint: IDLE, words: 'idle' },
    corePrefix: corePrefix(topology),
    descriptions: new Map(),
  };
  return flow(
    socketsOf(topology).map((socket) => drawSocket(scene, socket, width - FRAME_MARGINS)),
    GAP,
    width,
  );
}

/** Cores go unlabelled where each has the number of its one CPU. */
export function corePrefix(topology: Topology): string | undefined {
  if (topology.efficiencyCpus.length > 0) return 'P';
  return topology.objects.core.every((cpus, index) => cpus.length === 1 && cpus[0] === index) ? undefined : 'c';
}

function drawSocket(scene: Scene, socket: Socket, width: number): Box {
  const title = label(`Socket ${socket.index}`, LABEL);
  const [only, second] = socket.domains;
  if (only && !second) {
    return framed(stack([row([title, domainLabel(only)], GAP), drawCores(scene, only, width)], TIGHT_GAP));
  }
  const domains = socket.domains.map((domain) =>
    framed(stack([domainLabel(domain), drawCores(scene, domain, width - FRAME_MARGINS)], TIGHT_GAP)),
  );
  return framed(stack([title, flow(domains, GAP, width)], TIGHT_GAP));
}

function domainLabel(domain: Domain): Box {
  return label(domain.index === undefined ? 'No local memory' : `NUMA ${domain.index}`, NOTE);
}

function drawCores(scene: Scene, domain: Domain, width: number): Box {
  const perRow = Math.floor((width + TIGHT_GAP) / (scene.cellWidth + TIGHT_GAP));
  const rows = inRows(domain.cores, perRow).map((cores) =>
    row(
      cores.map((core) => drawCore(scene, core)),
      TIGHT_GAP,
    ),
  );
  return stack(rows, TIGHT_GAP);
}

function drawCore(scene: Scene, core: Core): Box {
  const threads = core.cpus.map((cpu) => drawThread(scene, core, cpu));
  if (scene.corePrefix === undefined) return stack(threads, THREAD_GAP);
  const name = `${core.isEfficiency ? 'E' : scene.corePrefix}${core.index}`;
  const position = { x: scene.cellWidth / 2, y: CORE_TEXT.size, 'text-anchor': 'middle' };
  const heading = { width: scene.cellWidth, height: CORE_LABEL_HEIGHT, markup: textElement(name, CORE_TEXT, position) };
  return stack([heading, ...threads], THREAD_GAP);
}

function drawThread(scene: Scene, core: Core, cpu: number): Box {
  const { view, vacant } = scene;
  const cell = { width: scene.cellWidth, height: CELL_SIZE, cpu, isEfficiency: core.isEfficiency };
  const place = `CPU ${cpu}, ${core.isEfficiency ? 'efficiency core' : 'core'} ${core.index}`;
  const tenants = view.tenantsOfCpu.get(cpu) ?? [];
  const [tenant] = tenants;
  const rank = tenant?.ranks[0];
  if (!tenant || rank === undefined) {
    return titled(drawCell({ ...cell, paint: vacant.paint }), `${place}: ${vacant.words}`, { 'data-cpu': cpu });
  }
  const paint = { ...rankPaint(tenant.position), ...(tenants.some(({ planned }) => planned) && DEPARTED) };
  const rankCount = countRanksOnCpu(view, cpu);
  if (rankCount > 1) {
    // The ranks that share have their tab stops in the list below the hardware.
    const shared = drawCell({ ...cell, paint, text: `×${rankCount}`, isShared: true });
    const target = { 'data-cpu': cpu, 'data-rank': rank, tabindex: -1, role: 'button' };
    return titled(shared, `${place}: rank ${rank} shares it with ${counted(rankCount - 1, 'other')}`, target);
  }
  const description = cached(scene.descriptions, tenant, () => describeTenant(view, tenant).slice(0, LONGEST_TOOLTIP));
  const name = `Rank ${rank} on ${hostName(view.group.hosts[0])}, CPU ${cpu}. Its binding: ${description}`;
  return scene.targets.wrap(drawCell({ ...cell, paint, text: String(rank) }), rank, name, { 'data-cpu': cpu });
}
