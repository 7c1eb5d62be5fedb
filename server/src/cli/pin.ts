import type { Command } from 'commander';
import { pinLaunch } from '../features/rewrite';
import { GOAL_FORMS, parseGoal } from '../generate/pin/goal';
import { rewriteLaunch, withRewriteOptions, type RewriteOptions } from './rewrite';

export function addPin(program: Command): void {
  withRewriteOptions(program.command('pin'))
    .description('write the options that pin a launch to a goal')
    .requiredOption('--goal <goal>', `any of these, joined by commas: ${GOAL_FORMS.join(', ')}`)
    .action(async (operands: string[], options: RewriteOptions & { readonly goal: string }) => {
      const goal = parseGoal(options.goal);
      await rewriteLaunch(operands, options, (chosen) => pinLaunch(chosen, goal));
    });
}
