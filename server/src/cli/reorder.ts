import type { Command } from 'commander';

export function addReorder(program: Command): void {
  program.command('reorder');
}
