import { itemsOf, type Token, whole } from '../../../text/tokens';
import type { CpuSet } from '../../../topology/cpu-set';
import { cpuItem, cpusOfRanges, readCpuRange, type CpuItem, type CpuRange } from './cpu-item';

/** `I_MPI_PIN_PROCESSOR_LIST` or `I_MPI_PIN_PROCESSOR_EXCLUDE_LIST`, as Intel MPI's current engine reads it. */
export type ProcessorList =
  | ListedCpus
  | { readonly kind: 'allcores' }
  /** `all`, `allsocks`, `allcores:map=scatter` and the like, which only the legacy engine reads. */
  | { readonly kind: 'legacy' }
  | { readonly kind: 'invalid'; readonly culprit: Token };

export interface ListedCpus {
  readonly kind: 'cpus';
  readonly items: readonly ListItem[];
  readonly cpus: CpuSet;
}

export interface ListItem extends CpuItem, CpuRange {
  readonly text: string;
}

const LEGACY_FORM =
  /^(?:(?:all|allcores|allsocks|allsockets)(?::|$)|:?(?:map|grain|shift|preoffset|postoffset|offset)=)/;

export function parseProcessorList(text: string): ProcessorList {
  if (text === 'allcores') return { kind: 'allcores' };
  if (LEGACY_FORM.test(text)) return { kind: 'legacy' };
  if (!/^[\s,]*\d/.test(text)) return { kind: 'invalid', culprit: whole(text) };
  const items = itemsOf(whole(text))
    .filter((part) => part.text.trim() !== '')
    .map((part): ListItem => {
      const range = readCpuRange(part.text);
      return { ...range, ...cpuItem(part, [range]), text: part.text };
    });
  const falling = items.find((item) => item.last < item.first);
  return falling ? { kind: 'invalid', culprit: falling } : { kind: 'cpus', items, cpus: cpusOfRanges(items) };
}
