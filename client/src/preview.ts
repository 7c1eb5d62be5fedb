import { existsSync } from 'node:fs';
import { Position, ProgressLocation, Uri, window, workspace, WorkspaceEdit } from 'vscode';
import type { LaunchRef, Rewrite, RewriteWish } from '../../server/src/protocol';
import { asPlainText } from './async';
import { rangeOf } from './locations';
import type { LanguageServer } from './server/language-server';

export async function offerRewrite(server: LanguageServer, launch: LaunchRef, wish: RewriteWish): Promise<void> {
  const options = { location: ProgressLocation.Notification, title: 'Rewriting the launch', cancellable: true };
  const rewrite = await window.withProgress(options, async (_progress, token) => {
    const answer = await server.request('rankwise/rewrite', { ...launch, ...wish }, token);
    return token.isCancellationRequested ? undefined : answer;
  });
  if (rewrite) await previewRewrite(rewrite);
}

/** Opens a rewrite in the editor's refactor preview, where nothing changes until the user applies it. */
async function previewRewrite({ title, edit, declined, notes }: Rewrite): Promise<void> {
  if (!edit) {
    void window.showWarningMessage(asPlainText([declined, ...notes].join(' ')));
    return;
  }
  const newFiles = edit.newFiles.map(({ uri, text }) => ({ uri: Uri.parse(uri), text }));
  if (!(await mayReplace(newFiles.map(({ uri }) => uri).filter((uri) => existsSync(uri.fsPath))))) return;

  const preview = new WorkspaceEdit();
  const entry = { label: title, needsConfirmation: true };
  for (const { uri, text } of newFiles) {
    preview.createFile(uri, { overwrite: true }, entry);
    preview.insert(uri, new Position(0, 0), text, entry);
  }
  for (const change of edit.changes) preview.replace(Uri.parse(change.uri), rangeOf(change), change.newText, entry);
  if (notes.length > 0) void window.showInformationMessage(asPlainText(notes.join(' ')));
  await workspace.applyEdit(preview, { isRefactoring: true });
}

async function mayReplace(files: readonly Uri[]): Promise<boolean> {
  if (files.length === 0) return true;
  const names = files.map((file) => workspace.asRelativePath(file)).join(', ');
  const answer = await window.showWarningMessage(`This rewrite replaces ${names}.`, { modal: true }, 'Replace');
  return answer !== undefined;
}
