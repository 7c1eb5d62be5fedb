import { formatCpuList, formatHexMask, unionAll } from '../../topology/cpu-set';
import type { Level } from '../../topology/topology';
import type { Cookbook, Recipe } from './recipe';
import type { Binding, Outline } from './wanted';

export const INTEL_MPI_COOKBOOK: Cookbook = { policies, lists };

const DOMAINS: Readonly<Record<Level, string>> = {
  package: 'socket',
  numa: 'numa',
  l3: 'cache3',
  l2: 'cache2',
  l1: 'cache1',
  core: 'core',
  thread: '1',
};
const ORDERS = ['compact', 'scatter', 'spread'];

function* policies(outline: Outline): Iterable<readonly string[]> {
  for (const order of [[], ...ORDERS.map((word) => setting('PIN_ORDER', word))]) {
    for (const binding of outline.bindings) {
      if (binding === 'none') yield setting('PIN', 'off');
      else yield* domainsFor(binding, outline).map((domain) => [...domain, ...order]);
    }
  }
}

function domainsFor({ level, count, skipsSiblings }: Binding, { masks, levels }: Outline): string[][] {
  const domain = (value: string | number): string[] => setting('PIN_DOMAIN', String(value));
  const ofCores = (value: string | number): string[] => [...domain(value), ...setting('PIN_CELL', 'core')];
  if (skipsSiblings)
    return [...levels.filter((each) => each !== 'thread').map((each) => DOMAINS[each]), count].map(ofCores);
  return count === 1 ? [domain(DOMAINS[level])] : [domain(masks[0]?.length ?? count), ofCores(count)];
}

function* lists({ masks }: Outline): Iterable<Recipe> {
  if (masks.every((mask) => mask.length === 1))
    yield { words: setting('PIN_PROCESSOR_LIST', formatCpuList(unionAll(masks))) };
  yield { words: setting('PIN_DOMAIN', `[${masks.map(formatHexMask).join(',')}]`) };
}

function setting(name: string, value: string): string[] {
  return ['-genv', `I_MPI_${name}`, value];
}
