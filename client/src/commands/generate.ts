import { window } from 'vscode';
import type { Services } from '../services';
import { optionArguments } from '../tasks/definition';
import { cliContextOf } from './cli-context';
import { ask, askForFile, askForPaths, currentFolder, showUnsaved } from './prompts';

const HCCN_FILES = "Each host's hccn.conf";
const HOSTS_EXAMPLE = 'node[01-04],other';

interface TableSources {
  readonly paths: readonly string[];
  readonly podInfo?: string;
}

export async function generateRankTable({ cli }: Services): Promise<void> {
  const sources = await ask<TableSources>(HCCN_FILES, [
    { label: 'Choose the files…', answer: () => askForPaths(HCCN_FILES).then((paths) => paths && { paths }) },
    // A remote window's file dialog takes only one file.
    { label: 'One path for all hosts…', answer: askForPathPattern },
    { label: 'A3 super pods…', description: 'Version 1.2, with saved spod-info', answer: askForSuperPods },
  ]);
  if (!sources) return;
  const hosts = await window.showInputBox({
    title: 'Hosts, in rank order',
    prompt: 'Leave this empty to name each host after its file.',
    placeHolder: HOSTS_EXAMPLE,
  });
  if (hosts === undefined) return;
  const options = optionArguments({ '--hosts': hosts.trim(), '--spod-info': sources.podInfo });
  const args = ['generate', 'rank-table', ...options, '--', ...sources.paths];
  const table = await cli.output({ title: 'Writing the rank table', args, cwd: currentFolder()?.uri.fsPath });
  if (table !== undefined) await showUnsaved(table, 'json');
}

export async function generateAffinity({ server, cli }: Services): Promise<void> {
  const { topology, cwd } = await cliContextOf(server);
  const file = await askForFile('Saved output of npu-smi info -t topo');
  if (!file) return;
  const form = await ask('Put each rank beside its NPU with', [
    {
      label: 'CPU_AFFINITY_CONF',
      description: 'A line to export',
      answer: () => ({ language: 'shellscript', args: [] }),
    },
    { label: 'A rankfile', description: 'For mpirun', answer: () => askForRankfileForm(topology) },
  ]);
  if (!form) return;
  const args = ['generate', 'affinity', ...form.args, '--', file.fsPath];
  const text = await cli.output({ title: 'Writing the affinity', args, cwd });
  if (text !== undefined) await showUnsaved(text, form.language);
}

async function askForPathPattern(): Promise<TableSources | undefined> {
  const path = await window.showInputBox({ title: 'A path with {host} in it', placeHolder: 'nodes/{host}/hccn.conf' });
  return path ? { paths: [path] } : undefined;
}

async function askForSuperPods(): Promise<TableSources | undefined> {
  const sources = await askForPathPattern();
  if (!sources) return undefined;
  const podInfo = await window.showInputBox({
    title: "Each host's saved npu-smi info -t spod-info",
    placeHolder: 'nodes/{host}/spod-info.txt',
  });
  return podInfo ? { ...sources, podInfo } : undefined;
}

async function askForRankfileForm(
  topology: string | undefined,
): Promise<{ language: string; args: string[] } | undefined> {
  const hosts = await window.showInputBox({ title: 'Hosts, in rank order', placeHolder: HOSTS_EXAMPLE });
  if (hosts === undefined) return undefined;
  return {
    language: 'rankfile',
    args: optionArguments({ '--as': 'rankfile', '--hosts': hosts, '--topology': topology }),
  };
}
