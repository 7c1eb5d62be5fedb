import { itemsOf, partOf, type Token, whole } from '../../../text/tokens';
import { cpuItem, leadingInteger, readCpuRange, type CpuItem } from './cpu-item';

/** A value of MPICH's `-bind-to`. */
export type MpichBinding =
  | { readonly kind: 'none' }
  | { readonly kind: 'rr' }
  | { readonly kind: 'user'; readonly items: readonly UserItem[] }
  | ObjectBinding;

/** `core:2`. The name is as written, and need not be one that MPICH knows. */
export interface ObjectBinding {
  readonly kind: 'object';
  readonly name: string;
  readonly count: number;
}

export interface UserItem extends CpuItem {
  /** The number of consecutive ranks that get these CPUs. */
  readonly repeat: number;
  /** It is made of numbers and rising ranges, so it names at least one CPU. */
  readonly isWellFormed: boolean;
}

const USER_PREFIX = 'user:';

export function parseMpichBinding(text: string): MpichBinding {
  if (text === 'none' || text === 'rr') return { kind: text };
  if (text.startsWith(USER_PREFIX))
    return { kind: 'user', items: itemsOf(partOf(whole(text), USER_PREFIX.length)).map(userItem) };
  return parseMpichMapping(text);
}

export function parseMpichMapping(text: string): ObjectBinding {
  const [name = '', count] = text.split(':');
  return { kind: 'object', name, count: count ? leadingInteger(count) : 1 };
}

function userItem(part: Token): UserItem {
  const [cpus = '', repeat] = part.text.split('x');
  const pieces = cpus.split('+');
  const ranges = pieces.filter((piece) => /^\d/.test(piece)).map(readCpuRange);
  return {
    ...cpuItem(part, ranges),
    repeat: repeat === undefined ? 1 : Math.max(leadingInteger(repeat), 0),
    isWellFormed: ranges.length === pieces.length && ranges.every(({ first, last }) => first <= last),
  };
}
