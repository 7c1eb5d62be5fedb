import { formatHexMask } from '../../topology/cpu-set';
import type { Level } from '../../topology/topology';
import { firstRunOf } from './host-words';
import type { Cookbook, Recipe } from './recipe';
import type { Binding, Outline } from './wanted';

export const SLURM_COOKBOOK: Cookbook = { policies, lists };

const BIND_TYPES: Readonly<Partial<Record<Level, string>>> = { package: 'sockets', core: 'cores', thread: 'threads' };

function* policies(outline: Outline): Iterable<readonly string[]> {
  const orders = nodeOrders(outline);
  const distributions = [...orders, 'block:block', 'block:cyclic', 'cyclic:block'];
  for (const distribution of [[], ...distributions.map(distributionWords)]) {
    for (const binding of outline.bindings)
      yield* bindingsFor(binding, outline).map((words) => [...words, ...distribution]);
  }
}

function bindingsFor(binding: Binding | 'none', { masks }: Outline): string[][] {
  if (binding === 'none') return [['--cpu-bind=none']];
  const width = `--cpus-per-task=${masks[0]?.length ?? 1}`;
  const ofCores = [`--cpus-per-task=${binding.count}`, '--hint=nomultithread'];
  if (binding.skipsSiblings) return [ofCores];
  const type = BIND_TYPES[binding.level];
  if (type === undefined) return [];
  const bind = `--cpu-bind=${type}`;
  return binding.count === 1 ? [[bind], [width, bind]] : [[width, bind], ofCores];
}

function* lists(outline: Outline): Iterable<Recipe> {
  const { masks, topology } = outline;
  const list = masks.every((mask) => mask.length === 1)
    ? `map_cpu:${masks.join(',')}`
    : `mask_cpu:${masks.map(formatHexMask).join(',')}`;
  // Where the header asks for CPUs for each task, the step must say how many it takes.
  const share = `--cpus-per-task=${Math.max(1, Math.floor(topology.cpus.length / masks.length))}`;
  for (const width of [[], [share]]) {
    for (const distribution of [[], ...nodeOrders(outline).map(distributionWords)])
      yield { words: [...width, `--cpu-bind=${list}`, ...distribution] };
  }
}

function nodeOrders(outline: Outline): string[] {
  return outline.byHost.size > 1 ? ['block', 'cyclic', `plane=${firstRunOf(outline)}`] : [];
}

function distributionWords(distribution: string): string[] {
  return [`--distribution=${distribution}`];
}
