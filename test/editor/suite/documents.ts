import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  applyQuickFix,
  eventually,
  folder,
  noProblems,
  open,
  problemOn,
  problems,
  provided,
  replace,
  uriOf,
} from '../support/in-editor';

function setDialect(folderName: string, dialect: string | undefined) {
  const settings = vscode.workspace.getConfiguration('rankwise', folder(folderName));
  return settings.update('mpi', dialect, vscode.ConfigurationTarget.WorkspaceFolder);
}

describe('documents', () => {
  it('repairs strict determinism beside HCCL_INTER_HCCS_DISABLE', async () => {
    const env = await open('other/ascend.env');
    const before = env.getText();
    await applyQuickFix(env, await problemOn(env, 'strict\nexport HCCL_INTER_HCCS_DISABLE=TRUE'));
    assert.notEqual(env.getText(), before);
    await noProblems(env);
  });

  it('checks each folder against its own dialect', async () => {
    await setDialect('job', 'intelmpi@2021');
    await setDialect('other', 'openmpi@4.1');
    const [intel, openMpi] = [await open('job/ppn.sh'), await open('other/ppn.sh')];
    await problemOn(openMpi, '-ppn');
    assert.deepEqual(problems(intel), []);

    await setDialect('other', undefined);
    await noProblems(openMpi);
    await setDialect('job', undefined);
  });

  it('colours and checks a hostfile of any name, and checks its script again on each edit', async () => {
    const script = await open('other/cluster.sbatch');
    assert.equal(script.languageId, 'shellscript');
    const launcher = await open('other/hosts.sh');
    await problemOn(launcher, 'mpirun -np 4 --hostfile blue');

    const hostfile = await open('other/blue');
    await eventually(() => assert.equal(hostfile.languageId, 'hostfile'));
    await replace(hostfile, 'slots=2', 'slots=4');
    await noProblems(launcher);
  });

  it('offers no formatter for shell scripts, and formats a rankfile', async () => {
    const rankfile = await vscode.workspace.openTextDocument({
      language: 'rankfile',
      content: 'rank   0 = node01    slot = 0\n',
    });
    const format = (document: vscode.TextDocument) =>
      provided<vscode.TextEdit[] | undefined>('FormatDocument', document, { tabSize: 2, insertSpaces: true });
    await eventually(async () => assert.ok((await format(rankfile))?.length));
    assert.equal(await format(await open('job/job.sh')), undefined);
  });

  it('follows rankwise.yaml as it appears and goes', async () => {
    const script = await open('other/ppn.sh');
    const config = uriOf('other/rankwise.yaml');
    await vscode.workspace.fs.writeFile(config, Buffer.from('version: 1\nmpi: openmpi@4.1\n'));
    await problemOn(script, '-ppn');
    await vscode.workspace.fs.delete(config);
    await noProblems(script);
  });

  it('checks again after a restart of the server', async () => {
    await vscode.commands.executeCommand('rankwise.restartServer');
    const script = await open('other/ppn.sh');
    await replace(script, '-n 2', '-n two');
    await problemOn(script, 'two');
  });
});
