// Takes the README's picture of the installed extension: npm run screenshot [-- THEME FILE]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Workbench } from './support/workbench';

const SCRIPT = `#!/bin/bash
# rankwise: mpi=openmpi@5.0 topology=kunpeng920

export OMP_PLACES=cores
export OMP_PROC_BIND=close

mpirun -np 48 --hostfile hostfile \\
  --map-by ppr:3:numa:PE=8 --bind-to core \\
  --mca pml ucx -x UCX_TLS=shm,rc_x,ud_x \\
  -x OMP_PLACES -x OMP_PROC_BIND \\
  -x OMP_NUM_THREADS=16 ./solver
`;
const HOSTFILE = [1, 2, 3, 4].map((host) => `node0${host} slots=128\n`).join('');

const [theme = 'Default Dark Modern', path = 'docs/images/editor.png'] = process.argv.slice(2);
const root = mkdtempSync(join(tmpdir(), 'rankwise-screenshot-'));
const folder = join(root, 'solver');
mkdirSync(folder);
writeFileSync(join(folder, 'job.sh'), SCRIPT);
writeFileSync(join(folder, 'hostfile'), HOSTFILE);

const workbench = await Workbench.open({
  folder,
  file: 'job.sh',
  dataFolder: join(root, 'editor-data'),
  flags: ['--disable-workspace-trust'],
  settings: {
    'workbench.colorTheme': theme,
    'breadcrumbs.enabled': false,
    'editor.fontSize': 15,
    'editor.occurrencesHighlight': 'off',
    'editor.scrollBeyondLastLine': false,
    'window.commandCenter': false,
    'window.title': 'solver',
    'workbench.colorCustomizations': { 'sash.hoverBorder': '#0000' },
    'workbench.activityBar.location': 'hidden',
  },
  viewport: { width: 1240, height: 885 },
});
try {
  const { page, editor, map } = workbench;
  await workbench.command('View: Toggle Primary Side Bar Visibility');
  await workbench.command('Rankwise: Show Placement Map');
  await map.locator('[data-rank]').first().waitFor();
  await editor.locator('.view-line', { hasText: 'PE=8' }).click();
  await page.keyboard.press('F8');
  await editor.locator('.marker-widget').waitFor();
  await page.keyboard.press('Escape');
  await editor.locator('.lightBulbWidget, [class*="codicon-gutter-lightbulb"]').first().waitFor();
  await page.keyboard.press('Control+.');
  await page.locator('.action-widget .monaco-list-row.focused').waitFor();
  await page.screenshot({ path, animations: 'disabled' });
} finally {
  await workbench.close();
  rmSync(root, { recursive: true, maxRetries: 5 });
}
