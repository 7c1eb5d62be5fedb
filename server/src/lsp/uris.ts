import { resolve, sep } from 'node:path';
import { URI } from 'vscode-uri';

/** Stands for the folder of documents that have none, such as untitled ones. */
const NOWHERE = resolve(sep, '.rankwise-unsaved');

/** The core knows documents by path. */
export function pathOf(uri: string): string {
  const { scheme, fsPath, path } = URI.parse(uri);
  return scheme === 'file' ? fsPath : resolve(NOWHERE, scheme, `.${sep}${path}`);
}

export function uriOf(path: string): string {
  return URI.file(path).toString();
}
