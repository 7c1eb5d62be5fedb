import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import * as vscode from 'vscode';
import { eventually, open, problemOn, replace } from '../support/in-editor';

const extension = vscode.extensions.getExtension('rankwise.rankwise')!;

function isServerRunning(): boolean {
  return spawnSync('pgrep', ['-P', String(process.pid), '-f', 'dist/server.js']).status === 0;
}

describe('start-up', () => {
  it('registers every command of the manifest', async () => {
    await open('quiet/backup.sh');
    await eventually(() => assert.ok(extension.isActive));
    const registered = await vscode.commands.getCommands();
    for (const { command } of extension.packageJSON.contributes.commands)
      assert.ok(registered.includes(command), command);
  });

  it('starts no server for files that launch nothing', async () => {
    await open('quiet/notes.md');
    await vscode.tasks.fetchTasks({ type: 'rankwise' });
    assert.equal(isServerRunning(), false);
  });

  it('starts the server once a launch is typed into an untitled file', async () => {
    const document = await vscode.workspace.openTextDocument({ language: 'shellscript', content: 'echo ./app\n' });
    await vscode.window.showTextDocument(document);
    assert.equal(isServerRunning(), false);

    await replace(document, 'echo', 'mpirun -x UCX_TLS=shm,mm');
    await problemOn(document, 'shm,mm');
    assert.equal(isServerRunning(), true);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  });
});
