import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { describeNeeding } from '../support/programs';

describeNeeding(['nvim'], 'Neovim, set up as the manual says', () => {
  test('gets diagnostics, a hover, completions and a quick-fix', () => {
    const folder = mkdtempSync(join(tmpdir(), 'rankwise-neovim-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [, setUp] = /```lua\n(.*?)```/s.exec(readFileSync('docs/editor.md', 'utf8'))!;
    writeFileSync(join(folder, 'init.lua'), setUp);
    writeFileSync(join(folder, 'job.sh'), 'export UCX_TLS=shm,mm\nmpirun -np 2 --map-by core ./app\n');
    symlinkSync(resolve('dist/rankwise.js'), join(folder, 'rankwise'));

    const session = resolve('test/editor/support/neovim-session.lua');
    const { stdout, stderr } = spawnSync(
      'nvim',
      ['--headless', '-n', '-i', 'NONE', '-u', 'init.lua', 'job.sh', '-S', session, '-c', 'qall!'],
      {
        cwd: folder,
        encoding: 'utf8',
        timeout: 100_000,
        env: { ...process.env, PATH: folder + delimiter + process.env.PATH, XDG_CACHE_HOME: folder },
      },
    );

    expect(stdout, stderr).not.toBe('');
    const seen = JSON.parse(stdout);
    expect(seen.diagnostic).toMatch(/shm.*mm|mm.*shm/);
    expect(seen.hover).toMatch(/transport/i);
    expect(seen.completions).toContain('--map-by');
    expect(seen.repaired).toMatch(/^export UCX_TLS=(shm|mm)$/);
  });
});
