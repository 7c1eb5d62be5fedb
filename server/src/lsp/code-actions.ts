import type { CodeAction, CodeActionParams, Connection } from 'vscode-languageserver/node';
import { FIX_ALL, fixAll, quickFixes, rewrites, type Action } from '../features/actions';
import { variantsAt, type Subject } from '../features/subject';
import { CLIENT_COMMANDS, type InitializationOptions } from '../protocol';
import type { Span } from '../text/span';
import { toDiagnostic, toRange, toWorkspaceEdit } from './convert';
import type { Diagnostics } from './diagnostics';
import type { Workspace } from './workspace';

export function answerCodeActions(
  connection: Connection,
  workspace: Workspace,
  diagnostics: Diagnostics,
  { clientCommands }: InitializationOptions,
): void {
  const answer = ({ textDocument: { uri }, range, context: { only } }: CodeActionParams): CodeAction[] | null => {
    const subject = workspace.subjectOf(uri);
    if (!subject) return null;
    const { file } = subject.source.site;
    const at = { file, start: workspace.offsetOf(subject, range.start), end: workspace.offsetOf(subject, range.end) };
    const isWanted = (kind: string): boolean => only?.some((wanted) => kind.startsWith(wanted)) ?? kind !== FIX_ALL;
    const findings = workspace.findings().filter((finding) => finding.at.file === file);
    const actions = [
      ...quickFixes(
        subject,
        findings.filter((finding) => finding.at.start <= at.end && at.start <= finding.at.end),
      ),
      ...(isWanted(FIX_ALL) ? fixAll(subject, findings) : []),
      ...rewrites(subject, at),
    ];
    const all = [
      ...actions.map((action) => toCodeAction(workspace, action)),
      ...(clientCommands ? promptingActions(workspace, subject, at) : []),
    ];
    return all.filter(({ kind = '' }) => isWanted(kind));
  };
  connection.onCodeAction(diagnostics.afterCheck(answer));
}

function toCodeAction(workspace: Workspace, { kind, fix, finding }: Action): CodeAction {
  return {
    kind,
    title: fix.title.replaceAll('`', ''),
    isPreferred: finding && fix.safe,
    diagnostics: finding && [toDiagnostic(workspace, finding)],
    edit: toWorkspaceEdit(workspace, fix.edits),
  };
}

/** Rewrites that first ask the user what for. */
function promptingActions(workspace: Workspace, subject: Subject, at: Span): CodeAction[] {
  const [variant] = variantsAt(subject, at.start);
  if (!variant?.launches.some(({ reading }) => /@|slurm/.test(reading.dialect))) return [];
  const launch = { uri: workspace.uriOf(at.file), line: toRange(workspace, variant.command.span).start.line };
  return [
    { title: 'Pin…', command: CLIENT_COMMANDS.pin },
    { title: 'Translate to another launcher…', command: CLIENT_COMMANDS.translate },
  ].map((command) => ({
    kind: 'refactor.rewrite',
    title: command.title,
    command: { ...command, arguments: [launch] },
  }));
}
