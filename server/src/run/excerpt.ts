import { basename } from 'node:path';
import type { Analysis } from '../analysis/analysis';
import type { Edit } from '../edits/edits';
import type { Shell } from '../syntax/shell';
import type { OutlinedCommand } from '../syntax/shell-outline';
import { groupBy } from '../text/collections';
import { textOfFile } from '../text/files';
import { insertion, outlineOf, type Site } from './sites';

export interface Excerpt {
  readonly wanted: readonly Site[];
  readonly unwanted: readonly Site[];
  /** The launches' programs will not run, so the files that their output goes to must be left alone. */
  readonly sparesOutput: boolean;
}

/** Commands that shape what a later launch sees, or whether it is reached. */
const SETTING_COMMANDS = new Set(
  [
    'export declare typeset local readonly unset set shift let read mapfile readarray getopts source .',
    'cd pushd popd mkdir ulimit umask shopt alias module ml spack conda',
    'test [ true false : which type return exit break continue wait',
  ].flatMap((names) => names.split(' ')),
);
/** These two can also start a program, which must not run. */
const SETTING_FORM = /^(eval\s+("?(\$\(|`)|["']?(export\s|\S+=))|command\s+-v)/;
const OUTPUT_OPERATORS = ['>', '>>', '>|', '&>', '&>>'];

/** Edits that cut a script down to some of its launches and the settings that reach them. */
export function excerptEdits(analysis: Analysis, { wanted, unwanted, sparesOutput }: Excerpt): Edit[] {
  const { file } = analysis.source.site;
  const pipelinesOf = (sites: readonly Site[]): Map<OutlinedCommand['pipeline'], [OutlinedCommand, string]> =>
    new Map(sites.flatMap(({ holder, span }) => (holder ? [[holder.pipeline, [holder, span.file]]] : [])));
  const [launched, dropped] = [pipelinesOf(wanted), pipelinesOf(unwanted)];
  const isNeeded = needsOf(analysis);
  const { commands } = outlineOf(file, analysis.contexts.initial.files);
  const others = [...groupBy(commands, ({ pipeline }) => pipeline)].filter(
    ([pipeline, members]) => !launched.has(pipeline) && !dropped.has(pipeline) && !members.some(isNeeded),
  );
  const edits = [
    ...others.flatMap(([pipeline]) => skipped(file, pipeline)),
    ...[...dropped].flatMap(([pipeline, [, inFile]]) => (launched.has(pipeline) ? [] : skipped(inFile, pipeline))),
    ...[...launched].flatMap(([pipeline, [holder, inFile]]) => [
      ...(sparesOutput ? withoutOutput(inFile, holder, analysis) : []),
      ...(holder.isConsulted ? [] : enclosed(inFile, pipeline, '{ ', ' || exit; }')),
    ]),
  ];
  // Edits at one offset apply in this order.
  const end = ending(analysis, wanted);
  return end.span.start === analysis.source.text.length ? [...edits, end] : [end, ...edits];
}

function needsOf({ source, scripts, variants, contexts }: Analysis): (command: OutlinedCommand) => boolean {
  const paths = [source.site.file, ...scripts.flatMap(({ sourced }) => sourced.map(({ path }) => path))];
  const functions = new Set(paths.flatMap((path) => outlineOf(path, contexts.initial.files).functions));
  const named = variants.flatMap(({ launches }) => launches[0]?.files ?? []);
  const fileMarks = named.flatMap(({ argument }) => [
    basename(argument.text),
    ...(argument.pieces[0]?.via ?? [])
      .filter((use) => use.file === source.site.file)
      .flatMap(({ start, end }) => /\w+/.exec(source.text.slice(start, end)) ?? []),
  ]);
  const mayWriteNamedFile = ({ name, args, redirects }: Shell.Command): boolean => {
    const operands = /^(cp|mv|ln|tee|sed|rm)$/.test(name?.value ?? '') ? args : [];
    return [...outputsOf(redirects), ...operands].some(({ text }) =>
      fileMarks.some((mark) => text.replace(/["'}]/g, '').endsWith(mark)),
    );
  };
  return ({ node, isConsulted }) => {
    if (isConsulted || !node.name) return isConsulted || node.redirects.length === 0 || mayWriteNamedFile(node);
    const { value } = node.name;
    return (
      SETTING_COMMANDS.has(value) ||
      SETTING_FORM.test(source.text.slice(node.name.pos, node.end)) ||
      functions.has(value) ||
      mayWriteNamedFile(node)
    );
  };
}

/** The text stays, since here-documents and line numbers depend on it. */
function skipped(file: string, pipeline: OutlinedCommand['pipeline']): Edit[] {
  return enclosed(file, pipeline, '{ true || ', '; }');
}

function enclosed(file: string, { pos, end }: OutlinedCommand['pipeline'], before: string, after: string): Edit[] {
  return [insertion(file, pos, before), insertion(file, end, after)];
}

/** Sends redirected output nowhere, and skips the rest of the pipeline. */
function withoutOutput(file: string, { node, pipeline }: OutlinedCommand, { contexts }: Analysis): Edit[] {
  const text = textOfFile(contexts.initial.files, file);
  const followers = pipeline.type === 'Pipeline' ? pipeline.commands.filter(({ pos }) => pos > node.pos) : [];
  return [
    ...outputsOf(node.redirects).map(({ pos, end }) => ({
      span: { file, start: pos, end },
      text: `/dev/null${'\\\n'.repeat(text.slice(pos, end).split('\n').length - 1)}`,
    })),
    ...followers.flatMap((follower) => enclosed(file, follower as Shell.Command, '{ cat || true || ', '; }')),
  ];
}

export function outputsOf(redirects: readonly Shell.Redirection[]): Shell.Word[] {
  return redirects.flatMap((redirect) => {
    if (redirect.type !== 'Redirect' || !redirect.target) return [];
    const isToFile = redirect.operator === '>&' && !/^(\d+|-)$/.test(redirect.target.text);
    return isToFile || OUTPUT_OPERATORS.includes(redirect.operator) ? [redirect.target] : [];
  });
}

/** What follows the last launch might fail for want of its results. */
function ending({ source, contexts }: Analysis, wanted: readonly Site[]): Edit {
  const { file } = source.site;
  const isInPlace = wanted.every(({ span, holder }) => span.file === file && holder && !holder.inFunction);
  const last = isInPlace ? Math.max(...wanted.map(({ holder }) => holder?.statement.end ?? 0)) : Infinity;
  const next = outlineOf(file, contexts.initial.files).statements.find(({ pos }) => pos >= last);
  return next ? insertion(file, next.pos, 'wait; exit; ') : insertion(file, source.text.length, '\nwait\n');
}
