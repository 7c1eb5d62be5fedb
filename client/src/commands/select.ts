import { hostname } from 'node:os';
import { dirname, relative } from 'node:path';
import { Uri, window, workspace, WorkspaceEdit } from 'vscode';
import { currentEditor } from '../active-document';
import { inBackground } from '../async';
import { rangeOf } from '../locations';
import type { LanguageServer } from '../server/language-server';
import type { Services } from '../services';
import { pathFrom, readSetting, type SettingName, writeSetting } from '../settings';
import { type Answer, answersOf, ask, askForFile, currentFolder } from './prompts';

const AUTOMATIC: Answer<string> = {
  label: 'Automatic',
  description: 'From rankwise.yaml, or else from what the file shows',
  answer: () => '',
};

export async function selectDialect({ server }: Services): Promise<void> {
  const { dialects } = await server.request('rankwise/choices', null);
  await select(server, 'mpi', 'Launcher to check against', answersOf(dialects));
}

export async function selectDevice({ server }: Services): Promise<void> {
  const { devices } = await server.request('rankwise/choices', null);
  await select(server, 'device', 'Ascend product to check against', answersOf(devices));
}

export async function selectTopology({ server }: Services): Promise<void> {
  const { topologies } = await server.request('rankwise/choices', null);
  const fromFile = (): Promise<Uri | undefined> => askForFile('Topology: hwloc XML or lscpu output');
  await select(server, 'topology', 'Topology of the nodes', [
    { label: '$(file) From a file…', description: 'hwloc XML or lscpu output', answer: fromFile },
    ...answersOf(topologies),
  ]);
}

export async function saveTopology({ cli }: Services): Promise<void> {
  const topology = await cli.output({ title: "Reading this machine's topology", args: ['topology', 'local'] });
  if (topology === undefined) return;
  const folder = currentFolder();
  const defaultUri = folder && Uri.joinPath(folder.uri, `${hostname()}.topology`);
  // The dialog asks before it replaces a file.
  const file = await window.showSaveDialog({ title: "Save this machine's topology", defaultUri });
  if (!file) return;
  await workspace.fs.writeFile(file, Buffer.from(topology));
  inBackground(offerTopology(file));
}

async function offerTopology(file: Uri): Promise<void> {
  const scope = settingScope();
  if (await window.showInformationMessage(`Saved ${workspace.asRelativePath(file)}.`, 'Use for This Folder')) {
    await writeSetting('topology', pathFrom(scope, file), scope);
  }
}

/** Changes the folder's setting, or else the file's comment that would override it. */
async function select(
  server: LanguageServer,
  name: SettingName,
  title: string,
  answers: readonly Answer<string | Uri>[],
): Promise<void> {
  const document = currentEditor()?.document;
  const comment = document && (await server.statusOf(document)).stated[name];
  if (comment) {
    const answer = await ask(`${title} (now ${comment.value}, by this file's comment)`, answers);
    if (answer === undefined) return;
    const value = answer instanceof Uri ? relative(dirname(document.fileName), answer.fsPath) : answer;
    const edit = new WorkspaceEdit();
    edit.replace(document.uri, rangeOf(comment), /\s/.test(value) ? `"${value}"` : value);
    await workspace.applyEdit(edit);
    return;
  }
  const scope = settingScope();
  const answer = await ask(`${title} (now ${readSetting(name, scope) ?? 'automatic'})`, [AUTOMATIC, ...answers]);
  if (answer === undefined) return;
  const value = answer instanceof Uri ? pathFrom(scope, answer) : answer;
  await writeSetting(name, value === '' ? undefined : value, scope);
}

function settingScope(): Uri | undefined {
  return currentEditor()?.document.uri ?? currentFolder()?.uri;
}
