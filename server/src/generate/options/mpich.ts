import { mpichObjectOf } from '../../catalog/hydra/mpich-binding';
import { formatCpuList, type CpuSet } from '../../topology/cpu-set';
import { rankMapWords } from './host-words';
import type { Cookbook, Destination, Recipe } from './recipe';
import type { Outline } from './wanted';

export const MPICH_COOKBOOK: Cookbook = { policies, lists };

function* policies({ bindings, levels, masks, topology }: Outline): Iterable<readonly string[]> {
  const stride = Math.floor(topology.objects.core.length / masks.length);
  const mappings = [...levels.map(mpichObjectOf), ...(stride > 1 ? [`core:${stride}`] : [])];
  for (const binding of bindings) {
    if (binding === 'none') yield [];
    else if (!binding.skipsSiblings) {
      const bindTo = ['-bind-to', mpichObjectOf(binding.level) + (binding.count > 1 ? `:${binding.count}` : '')];
      yield bindTo;
      yield* mappings.map((mapping) => [...bindTo, '-map-by', mapping]);
    }
  }
}

function* lists(outline: Outline, destination: Destination): Iterable<Recipe> {
  yield { words: ['-bind-to', userList(outline.masks)] };
  const lines = [...outline.byHost].map(
    ([host, seats]) => `${host}:${seats.length} binding=${userList(seats.map(({ cpus }) => cpus))}\n`,
  );
  const file = destination.newFile('hosts', lines.join(''));
  for (const order of [[], rankMapWords(outline)])
    yield { words: ['-f', file.name, ...order], files: [file], namesHosts: true };
}

function userList(masks: readonly CpuSet[]): string {
  return `user:${masks.map((mask) => formatCpuList(mask).replaceAll(',', '+')).join(',')}`;
}
