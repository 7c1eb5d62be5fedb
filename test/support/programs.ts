import { join, resolve } from 'node:path';
import { describe, test } from 'vitest';
import which from 'which';

export const PROJECT_ROOT = resolve(import.meta.dirname, '../..');

/** A program that `.ci/run` installs under `.tools/`, such as `tool('mpich', 'mpiexec')`. */
export function tool(prefix: string, program: string): string {
  return join(PROJECT_ROOT, '.tools', prefix, 'bin', program);
}

/** Where a program is, given its name on PATH or its path. */
export function findProgram(program: string): string | undefined {
  return which.sync(program, { nothrow: true }) ?? undefined;
}

/** Something other than a program that tests need, such as `{ name: 'root', met: process.getuid() === 0 }`. */
export interface Condition {
  readonly name: string;
  readonly met: boolean;
}

/**
 * A `describe` for tests that need programs which a bare machine lacks.
 * Without them the suite is skipped and says why, except under `CI=true`, where it fails.
 */
export function describeNeeding(needs: readonly (string | Condition)[], title: string, suite: () => void): void {
  const missing = needs
    .map((need) => (typeof need === 'string' ? { name: need, met: findProgram(need) !== undefined } : need))
    .filter(({ met }) => !met)
    .map(({ name }) => name);
  if (missing.length === 0) {
    describe(title, suite);
    return;
  }
  const reason = `needs ${missing.join(', ')}`;
  test(title, ({ skip }) => {
    if (process.env.CI === 'true') throw new Error(`CI may skip nothing, but this suite ${reason}.`);
    skip(reason);
  });
}
