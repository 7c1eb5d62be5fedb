import {
  LSPErrorCodes,
  ResponseError,
  type Connection,
  type TextDocumentPositionParams,
} from 'vscode-languageserver/node';
import type { Analysis } from '../analysis/analysis';
import { hostAt, renameHost } from '../features/rename';
import { InputError } from '../text/input-error';
import type { Span } from '../text/span';
import { toRange, toWorkspaceEdit } from './convert';
import type { Workspace } from './workspace';

/** Renames hosts. At any other place it answers null, which leaves the request to the language's own server. */
export function answerRename(connection: Connection, workspace: Workspace): void {
  connection.onPrepareRename((parameters) => {
    const host = hostUnderCursor(workspace, parameters);
    return host ? { range: toRange(workspace, host.span), placeholder: host.name } : null;
  });
  connection.onRenameRequest((parameters) => {
    const host = hostUnderCursor(workspace, parameters);
    if (!host) return null;
    try {
      const analyses = [host.analysis, ...analysesReading(workspace, host.span.file)];
      return toWorkspaceEdit(workspace, renameHost(analyses, host.name, parameters.newName.trim(), workspace.files));
    } catch (error) {
      if (error instanceof InputError) return new ResponseError(LSPErrorCodes.RequestFailed, error.message);
      throw error;
    }
  });
}

function hostUnderCursor(
  workspace: Workspace,
  { textDocument, position }: TextDocumentPositionParams,
): { analysis: Analysis; name: string; span: Span } | undefined {
  const subject = workspace.subjectOf(textDocument.uri);
  const host = subject && hostAt(subject.analysis, subject.source.site.file, workspace.offsetOf(subject, position));
  return host && { ...host, analysis: subject.analysis };
}

/** Several open scripts may share one hostfile. */
function analysesReading(workspace: Workspace, path: string): Analysis[] {
  const readers = [...workspace.open.values()].filter(({ dependencies }) => dependencies.has(path));
  return readers.flatMap((entry) => workspace.analysisOf(entry) ?? []);
}
