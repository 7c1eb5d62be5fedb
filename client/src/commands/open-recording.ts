import { Uri } from 'vscode';
import { currentEditor } from '../active-document';
import type { Services } from '../services';
import { ask, askForFile } from './prompts';
import type { Target } from './target';

const TITLE = 'Run report or pin log';

export async function openRecording({ server, map }: Services, target: Target): Promise<void> {
  const file = target instanceof Uri ? target : await askForRecording();
  if (!file) return;
  // A file that is neither fails here, before an empty map opens.
  await server.request('rankwise/recordedMap', { uri: file.toString() });
  map.showRecording(file);
}

/** A log is often pasted into a new document, so the open one is offered first. */
function askForRecording(): Promise<Uri | undefined> {
  const open = currentEditor()?.document;
  if (!open) return askForFile(TITLE);
  return ask(TITLE, [
    { label: 'The open document', description: open.fileName, answer: () => open.uri },
    { label: 'Another file…', answer: () => askForFile(TITLE) },
  ]);
}
