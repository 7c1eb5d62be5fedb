import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { nodeBundle } from '../../scripts/bundling.mjs';
import { describeNeeding } from '../support/programs';
import { CodeServer } from './support/code-server';
import { EDITORS } from './support/editors';
import { copyWorkspace, PROGRAMS } from './support/workspace';

const OUTPUT = resolve('out/editor');

for (const [key, editor] of Object.entries(EDITORS)) {
  describeNeeding([editor.node, ...PROGRAMS], `the packaged extension in ${editor.name}`, () => {
    test('passes the suite that runs inside the editor', { timeout: 600_000 }, async () => {
      const { root, workspaceFile, dataFolder } = copyWorkspace();
      onTestFinished(() => rmSync(root, { recursive: true, maxRetries: 5 }));
      const entryPoints = ['test/editor/suite/*.ts', 'test/editor/support/executable.ts'];
      await build({ ...nodeBundle, entryPoints, outdir: OUTPUT, packages: 'external' });
      const result = join(root, 'result.json');

      await runTests({
        vscodeExecutablePath: join(OUTPUT, 'support/executable.js'),
        extensionDevelopmentPath: new CodeServer(editor, join(root, 'installation')).installExtension(),
        extensionTestsPath: join(OUTPUT, 'suite/index.js'),
        extensionTestsEnv: { RANKWISE_TEST_RESULT: result },
        launchArgs: [
          workspaceFile,
          `--editor=${key}`,
          `--user-data-dir=${dataFolder}`,
          `--extensions-dir=${dataFolder}`,
        ],
      });

      // An extension host that dies is reported as a success, so the suite's own count decides.
      const { tests, passes } = JSON.parse(readFileSync(result, 'utf8'));
      expect(tests).toBeGreaterThan(0);
      expect(passes).toBe(tests);
    });
  });
}
