import { type QuickPickItem, Uri, window, workspace, type WorkspaceFolder } from 'vscode';
import type { Option } from '../../../server/src/protocol';
import { currentEditor } from '../active-document';

/** A row of a menu. Choosing it gives its value, or asks further. */
export interface Answer<T> extends QuickPickItem {
  readonly answer: () => T | undefined | Thenable<T | undefined>;
}

/** Undefined if the user backs out at any step. */
export async function ask<T>(title: string, answers: readonly Answer<T>[]): Promise<T | undefined> {
  const chosen = await window.showQuickPick(answers, { title, matchOnDescription: true });
  return chosen?.answer();
}

export function answersOf(options: readonly Option[]): Answer<string>[] {
  return options.map(({ value, description }) => ({ label: value, description, answer: () => value }));
}

export async function askForPaths(title: string): Promise<string[] | undefined> {
  const files = await window.showOpenDialog({ title, canSelectMany: true, defaultUri: startingFolder() });
  return files?.map(({ fsPath }) => fsPath);
}

export async function askForFile(title: string): Promise<Uri | undefined> {
  return (await window.showOpenDialog({ title, defaultUri: startingFolder() }))?.[0];
}

/** A job's files usually lie beside its script. */
function startingFolder(): Uri | undefined {
  const document = currentEditor()?.document;
  return document && !document.isUntitled ? Uri.joinPath(document.uri, '..') : currentFolder()?.uri;
}

/** The workspace folder that the user is working in. */
export function currentFolder(): WorkspaceFolder | undefined {
  const uri = currentEditor()?.document.uri;
  return (uri && workspace.getWorkspaceFolder(uri)) ?? workspace.workspaceFolders?.[0];
}

/** Generated text opens unsaved, so that the user chooses its name and no file is overwritten. */
export async function showUnsaved(content: string, language: string): Promise<void> {
  const viewColumn = currentEditor()?.viewColumn;
  await window.showTextDocument(await workspace.openTextDocument({ content, language }), viewColumn);
}
