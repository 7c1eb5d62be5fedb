import { dirname } from 'node:path';
import type { DocumentStatus } from '../../../server/src/protocol';
import { currentEditor } from '../active-document';
import type { LanguageServer } from '../server/language-server';
import { looksRelevant } from '../server/relevance';
import { readSetting } from '../settings';
import { currentFolder } from './prompts';

/** What the CLI must be told to see the cluster as the editor does for the current document. */
export interface CliContext {
  readonly mpi?: string;
  readonly topology?: string;
  /** Where the path of a topology starts. */
  readonly cwd?: string;
  readonly launches: DocumentStatus['launches'];
}

export async function cliContextOf(server: LanguageServer): Promise<CliContext> {
  const document = currentEditor()?.document;
  const folder = currentFolder()?.uri;
  const status = document && looksRelevant(document) ? await server.statusOf(document) : undefined;
  const { mpi, topology } = status?.stated ?? {};
  return {
    mpi: mpi?.value ?? readSetting('mpi', folder),
    topology: topology?.value ?? readSetting('topology', folder),
    cwd: topology && document && !document.isUntitled ? dirname(document.fileName) : folder?.fsPath,
    launches: status?.launches ?? [],
  };
}
