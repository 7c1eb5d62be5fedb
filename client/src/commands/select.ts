import { hostname } from 'node:os';
import { Uri, window, workspace } from 'vscode';
import { currentEditor } from '../active-document';
import { inBackground } from '../async';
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
  await select('mpi', 'Launcher to check against', answersOf(dialects));
}

export async function selectDevice({ server }: Services): Promise<void> {
  const { devices } = await server.request('rankwise/choices', null);
  await select('device', 'Ascend product to check against', answersOf(devices));
}

export async function selectTopology({ server }: Services): Promise<void> {
  const { topologies } = await server.request('rankwise/choices', null);
  const fromFile = async (): Promise<string | undefined> => {
    const file = await askForFile('Topology: hwloc XML or lscpu output');
    return file && pathFrom(settingScope(), file);
  };
  await select('topology', 'Topology of the nodes', [
    ...answersOf(topologies),
    { label: '$(file) From a file…', description: 'hwloc XML or lscpu output', answer: fromFile },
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

async function select(name: SettingName, title: string, answers: readonly Answer<string>[]): Promise<void> {
  const scope = settingScope();
  const current = readSetting(name, scope) ?? 'automatic';
  const value = await ask(`${title} (now ${current})`, [AUTOMATIC, ...answers]);
  if (value !== undefined) await writeSetting(name, value === '' ? undefined : value, scope);
}

function settingScope(): Uri | undefined {
  return currentEditor()?.document.uri ?? currentFolder()?.uri;
}
