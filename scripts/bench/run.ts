// Compares `rankwise run` with running the script directly: npm run build && node scripts/run.mjs scripts/bench/run.ts
// Needs an mpirun on PATH, two cores, and Linux.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { median } from './measure';

const REPEATS = 5;
const RANKWISE = [process.execPath, resolve('dist/rankwise.js'), 'run'];
const AS_ROOT = { OMPI_ALLOW_RUN_AS_ROOT: '1', OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: '1' };

const folder = mkdtempSync(join(tmpdir(), 'rankwise-bench-'));
try {
  console.table({ 'a 5-second job, seconds': benchTime(), 'peak memory of Rankwise, MB': benchMemory() });
} finally {
  rmSync(folder, { recursive: true });
}

function benchTime(): object {
  const job = 'mpirun -np 2 sleep 5';
  // In turns, so that both meet the same load.
  const pairs = Array.from({ length: REPEATS }, () => [timed(['bash'], job), timed(RANKWISE, job)] as const);
  const [baseline, measured] = [median(pairs.map(([direct]) => direct)), median(pairs.map(([, run]) => run))];
  return row('without Rankwise', baseline, 'with Rankwise', measured);
}

function benchMemory(): object {
  return row('1 kB of output', peakMegabytes('1K'), '1 GB of output', peakMegabytes('1G'));
}

function peakMegabytes(outputSize: string): number {
  timed(RANKWISE, `mpirun -np 1 head -c ${outputSize} /dev/zero\ngrep VmHWM /proc/$PPID/status >peak`);
  return Number(/\d+/.exec(readFileSync(join(folder, 'peak'), 'utf8'))?.[0]) / 1024;
}

function timed(runner: readonly string[], script: string): number {
  writeFileSync(join(folder, 'job.sh'), `#!/bin/bash\n${script}\n`);
  const start = performance.now();
  const { status, stderr } = spawnSync('bash', ['-o', 'pipefail', '-c', '"$@" job.sh | wc -c', 'bash', ...runner], {
    cwd: folder,
    env: { ...process.env, ...AS_ROOT },
    encoding: 'utf8',
  });
  if (status !== 0 || (runner === RANKWISE && !stderr.includes('as planned'))) throw new Error(stderr);
  return (performance.now() - start) / 1000;
}

function row(baselineName: string, baseline: number, measuredName: string, measured: number): object {
  return {
    baseline: `${baseline.toFixed(2)} (${baselineName})`,
    measured: `${measured.toFixed(2)} (${measuredName})`,
    ratio: (measured / baseline).toFixed(3),
  };
}
