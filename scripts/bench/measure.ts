import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export interface Cost {
  readonly elapsedMs: number;
  readonly processorMs: number;
  readonly megabytes: number;
}

export const SCRATCH = resolve('out/bench');
export const RANKWISE = [process.execPath, resolve('dist/rankwise.js')];

export function median(values: readonly number[]): number {
  return [...values].sort((left, right) => left - right)[values.length >> 1] ?? NaN;
}

export async function elapsedMs(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Writes a file in the scratch folder, and gives its path. */
export function save(name: string, text: string): string {
  mkdirSync(SCRATCH, { recursive: true });
  writeFileSync(join(SCRATCH, name), text);
  return join(SCRATCH, name);
}

export function lines(count: number, lineOf: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => `${lineOf(index)}\n`).join('');
}

/** Runs a command in the scratch folder under GNU time, with its output going to a file there. It must succeed. */
export function costOf(command: readonly string[], output: string): Cost {
  const script = `exec time --format '%e %U %S %M' "$@" >${output}`;
  const { status, stderr } = spawnSync('sh', ['-c', script, 'sh', ...command], { cwd: SCRATCH, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${stderr}`);
  const [elapsed = NaN, user = NaN, system = NaN, kilobytes = NaN] = stderr.trim().split(/\s/).slice(-4).map(Number);
  return { elapsedMs: elapsed * 1000, processorMs: (user + system) * 1000, megabytes: kilobytes / 1024 };
}
