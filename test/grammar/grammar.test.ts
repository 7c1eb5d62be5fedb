import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EDITORS } from '../editor/support/editors';
import { describeNeeding, PROJECT_ROOT } from '../support/programs';

const GRAMMAR_TEST = join(PROJECT_ROOT, 'node_modules/.bin/vscode-tmgrammar-test');

/** Checks the scopes that a case marks, with the grammars of package.json and the host grammar of an injection. */
function expectScopes(file: string, hostGrammar?: string) {
  const args = [...(hostGrammar ? ['--grammar', hostGrammar] : []), `test/grammar/cases/${file}`];
  const { status, stdout, stderr } = spawnSync(GRAMMAR_TEST, args, { cwd: PROJECT_ROOT, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
}

test.each(['example.rankfile', 'example.hostfile', 'example-mca-params.conf'])('colours %s', (file) => {
  expectScopes(file);
});

for (const editor of Object.values(EDITORS)) {
  describeNeeding([editor.node], `injections into the grammars of ${editor.name}`, () => {
    const builtIn = (path: string) => join(editor.prefix, 'share/code-server/lib/vscode/extensions', path);

    test('colour a job script', () => {
      expectScopes('job.sh', builtIn('shellscript/syntaxes/shell-unix-bash.tmLanguage.json'));
    });

    // The oldest editor has no grammar for env files.
    if (editor === EDITORS.current) {
      test('colour an env file', () => {
        expectScopes('job.env', builtIn('dotenv/syntaxes/dotenv.tmLanguage.json'));
      });
    }
  });
}
