import { type Disposable, languages } from 'vscode';
import type { ActiveDocument } from './active-document';
import { inBackground } from './async';
import { OWN_LANGUAGES } from './server/relevance';

/** Gives a plain text file the language of what the server found it to be, since a hostfile may have any name. */
export function colourDataFiles(active: ActiveDocument): Disposable {
  // Once for each file, so that a user who switches back is not overruled.
  const switched = new Set<string>();
  return active.onDidChange((current) => {
    if (current?.document.languageId !== 'plaintext') return;
    const uri = current.document.uri.toString();
    const language = OWN_LANGUAGES.find((id) => id === current.status.kind);
    if (!language || switched.has(uri)) return;
    switched.add(uri);
    inBackground(languages.setTextDocumentLanguage(current.document, language));
  });
}
