import type { Command } from 'commander';
import { findTopology } from '../config/choices';
import { formatTopology } from '../topology/format';
import { PRESETS } from '../topology/presets';
import { environmentOf } from './context';
import { print } from './output';

export function addTopology(program: Command): void {
  program
    .command('topology')
    .description('print a topology in a form that --topology reads, or list the presets')
    .argument('[topology]', '"local" for this machine, a preset, a file or a short description')
    .action(async (name: string | undefined) => {
      const environment = environmentOf({});
      if (name !== undefined) return print([formatTopology(findTopology(name, environment.folder, environment))]);
      const width = Math.max(...PRESETS.map((preset) => preset.name.length));
      return print(PRESETS.map((preset) => `${preset.name.padEnd(width)}  ${preset.description}\n`));
    });
}
