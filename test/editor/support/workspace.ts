import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** What the editor tests need besides an editor. */
export const PROGRAMS = ['chromium', 'mpirun', 'mpicc', 'pgrep'];

/** A temporary copy of the sample folders, with their MPI program compiled and a workspace file that holds them all. */
export function copyWorkspace() {
  const root = mkdtempSync(join(tmpdir(), 'rankwise-editor-'));
  cpSync('test/editor/workspace', root, { recursive: true });
  execFileSync('mpicc', ['-o', 'app', 'app.c'], { cwd: join(root, 'job') });
  const workspaceFile = join(root, 'all.code-workspace');
  writeFileSync(workspaceFile, JSON.stringify({ folders: ['job', 'other', 'quiet'].map((path) => ({ path })) }));
  return { root, workspaceFile, dataFolder: join(root, 'editor-data') };
}
