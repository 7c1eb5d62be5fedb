import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { PROJECT_ROOT } from './programs';

export const CLI = join(PROJECT_ROOT, 'dist', 'rankwise.js');

/** A folder with these files that lasts for one test, and the built CLI to run in it. */
export function folderWith(files) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'rankwise-')));
  onTestFinished(() => rmSync(path, { recursive: true }));
  const write = (name, content) => {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return {
    path,
    write,
    read: (name, encoding = 'utf8') => readFileSync(join(path, name), encoding),
    rankwise: (words, { input = '', node = [] } = {}) =>
      spawnSync(process.execPath, [...node, CLI, ...words], { cwd: path, input, encoding: 'utf8', timeout: 100_000 }),
  };
}
