#!/usr/bin/env node
// Stands where @vscode/test-electron expects desktop VS Code, and runs the same suite in code-server.
import { parseArgs } from 'node:util';
import { CodeServer } from './code-server';
import { EDITORS } from './editors';

const TIME_LIMIT_MS = 540_000;
const TIMED_OUT = 124;
const NOISE = /builtin extensions|socket|connection token/;

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({ strict: false });
  const editor = EDITORS[values.editor as keyof typeof EDITORS];
  const server = new CodeServer(editor, String(values['user-data-dir']));
  const { address, browser, stop } = await server.start(['--disable-workspace-trust']);
  try {
    const page = await browser.newPage();
    const remote = (key: string) => [key, `vscode-remote://${address.host}${values[key]}`];
    address.searchParams.set('workspace', positionals[0]);
    address.searchParams.set('payload', JSON.stringify(['extensionDevelopmentPath', 'extensionTestsPath'].map(remote)));
    // The workbench reports through these two functions, if it finds them.
    await page.exposeFunction('codeAutomationLog', (_level: string, args: unknown[]) => {
      if (!NOISE.test(String(args[0]))) console.log(...args);
    });
    return await new Promise((resolve, reject) => {
      setTimeout(resolve, TIME_LIMIT_MS, TIMED_OUT);
      page
        .exposeFunction('codeAutomationExit', resolve)
        .then(() => page.goto(address.href, { timeout: 0 }))
        .catch(reject);
    });
  } finally {
    await stop();
  }
}

void main().then((status) => process.exit(status));
