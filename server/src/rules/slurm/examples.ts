/** A batch script for the manual: one `#SBATCH` line for each of the options, then the commands. */
export function batchScript(options: readonly string[], ...commands: readonly string[]): string {
  return ['#!/bin/bash', ...options.map((option) => `#SBATCH ${option}`), ...commands, ''].join('\n');
}
