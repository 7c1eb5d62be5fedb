import { itemsOf, partOf, whole, type Token } from '../../../text/tokens';
import { parseHexMask } from '../../../topology/cpu-set';
import { cpuItem, leadingInteger, readCpuRange, type CpuItem } from './cpu-item';

const DOMAIN_OBJECTS = ['core', 'socket', 'sock', 'numa', 'node', 'cache1', 'cache2', 'cache3'] as const;
export type DomainObject = (typeof DOMAIN_OBJECTS)[number];

/** `I_MPI_PIN_DOMAIN` or `-cpu-bind`, as Intel MPI's current engine reads it. */
export type PinDomain =
  /** Also what every word that the engine does not know turns into. */
  | { readonly kind: 'auto'; readonly layout?: string }
  | { readonly kind: 'omp'; readonly layout?: string }
  | { readonly kind: 'size'; readonly size: number; readonly layout?: string }
  | { readonly kind: 'object'; readonly object: DomainObject; readonly layout?: undefined }
  | RankMasks;

/** One set of CPUs for each rank of a host. */
export interface RankMasks {
  readonly kind: 'masks';
  readonly masks: readonly CpuItem[];
  /** The engine cannot read it, and pins as it does by default. */
  readonly problem?: 'no-prefix' | 'malformed';
  readonly layout?: undefined;
}

const LIST_PREFIX = 'list:';

export function parsePinDomain(text: string): PinDomain {
  const masks = parseRankMasks(text);
  if (masks) return masks;
  const [name = '', layout] = text.split(':');
  const size = leadingInteger(name);
  if (size > 0) return { kind: 'size', size, layout };
  if (name === 'omp') return { kind: 'omp', layout };
  const object = DOMAIN_OBJECTS.find((known) => known === text);
  return object ? { kind: 'object', object } : { kind: 'auto', layout };
}

/** `[0x3,0xc]` or `list:0-1:2,3`; undefined for any other form. */
export function parseRankMasks(text: string): RankMasks | undefined {
  if (text.startsWith('[')) return parseHexMasks(text);
  if (!text.startsWith(LIST_PREFIX)) return undefined;
  const parts = entriesOf(partOf(whole(text), LIST_PREFIX.length), ':');
  const isWellFormed = parts.every((part) => part.text.split(',').every((item) => /^\d+(?:-\d+)?$/.test(item)));
  const masks = parts.map((part) => cpuItem(part, part.text.split(',').map(readCpuRange)));
  return { kind: 'masks', masks, problem: isWellFormed ? undefined : 'malformed' };
}

/** The engine skips empty entries, such as the one after a final comma. A list of nothing else is malformed. */
function entriesOf(list: Token, separator: string): Token[] {
  const entries = itemsOf(list, separator).filter(({ text }) => text !== '');
  return entries.length > 0 ? entries : [list];
}

function parseHexMasks(text: string): RankMasks {
  const isClosed = text.endsWith(']');
  const parts = entriesOf(partOf(whole(isClosed ? text.slice(0, -1) : text), 1), ',');
  const masks = parts.map(({ text: digits, start, end }) => ({ start, end, cpus: () => parseHexMask(digits) ?? [] }));
  if (!isClosed || !parts.every((part) => /^(?:0x)?[\da-f]+$/i.test(part.text))) {
    return { kind: 'masks', masks, problem: 'malformed' };
  }
  return { kind: 'masks', masks, problem: parts.every((part) => part.text.startsWith('0x')) ? undefined : 'no-prefix' };
}
