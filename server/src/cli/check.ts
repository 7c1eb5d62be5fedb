import { Option, type Command } from 'commander';
import type { Analysis, Finding } from '../analysis/analysis';
import { placeFinding } from '../analysis/check-output';
import { distinct } from '../analysis/findings';
import type { Choices } from '../config/choices';
import { fixesFor, safeEdits } from '../edits/edits';
import { groupBy } from '../text/collections';
import { type FileReader, textOfFile } from '../text/files';
import { InputError } from '../text/input-error';
import { counted } from '../text/words';
import { environmentOf, EXIT, shownPath, withContextOptions } from './context';
import { isUtf8, writeFiles } from './edits';
import { findingsAsText } from './findings-text';
import { analyseInputs } from './inputs';
import { complain, print, printable } from './output';
import { asSarif } from './sarif';
import { uncheckedIn, type Unchecked } from '../analysis/unchecked';

interface CheckOptions extends Choices {
  readonly format: 'text' | 'json' | 'sarif';
  readonly fix?: boolean;
  readonly stdinName?: string;
}

interface Checked {
  readonly findings: readonly Finding[];
  readonly unchecked: readonly Unchecked[];
  readonly fileCount: number;
  readonly files: FileReader;
  readonly unreadable: readonly string[];
}

/** One fix can uncover another, but never for long. */
const MOST_FIX_PASSES = 10;

export function addCheck(program: Command): void {
  withContextOptions(program.command('check'))
    .description('report mistakes in job scripts and in the files that they name')
    .argument('<paths...>', 'files, folders, or - for standard input')
    .addOption(new Option('--format <format>').choices(['text', 'json', 'sarif']).default('text'))
    .option('--fix', 'apply the safe fixes, then report what is left')
    .option('--stdin-name <path>', 'the name and place to give standard input')
    .action(check);
}

async function check(paths: string[], options: CheckOptions): Promise<void> {
  if (options.fix && paths.includes('-')) throw new InputError('--fix cannot change standard input');
  let checked = await checkOnce(paths, options);
  for (let pass = 0; options.fix && pass < MOST_FIX_PASSES && applySafeFixes(checked); pass++)
    checked = await checkOnce(paths, options);

  const { findings, files, unreadable } = checked;
  const placed = findings.map((finding) => placeFinding(finding, files, shownPath));
  if (options.format === 'text') await print([findingsAsText(checked)]);
  else await print([JSON.stringify(options.format === 'json' ? { findings: placed } : asSarif(placed)), '\n']);
  unreadable.forEach(complain);
  const hasError = findings.some(({ severity }) => severity === 'error');
  process.exitCode = unreadable.length > 0 ? EXIT.unusable : hasError ? EXIT.found : EXIT.fine;
}

async function checkOnce(paths: readonly string[], options: CheckOptions): Promise<Checked> {
  const { environment, analyses, unreadable } = await analyseInputs(paths, environmentOf(options), options.stdinName);
  const named = new Set<string>();
  const results: { file: string; isData: boolean; findings: readonly Finding[]; unchecked: Unchecked[] }[] = [];
  for (const analysis of analyses) {
    if (analysis.kind === undefined) continue;
    for (const path of filesNamedIn(analysis)) named.add(path);
    const { source, readings } = analysis;
    results.push({
      file: source.site.file,
      isData: readings.length > 0,
      findings: analysis.findings(),
      unchecked: uncheckedIn(analysis),
    });
  }
  // The launch that names a file knows better how it will be read.
  const findings = distinct(
    results.flatMap(({ file, isData, findings: own }) => (isData && named.has(file) ? [] : own)),
  );
  return {
    findings,
    unchecked: results.flatMap(({ unchecked }) => unchecked),
    fileCount: results.length,
    files: environment.files,
    unreadable,
  };
}

function filesNamedIn({ variants }: Analysis): string[] {
  return variants.flatMap(
    ({ launches: [launch] }) =>
      launch?.files.flatMap(({ data, doubt }) => (data && !doubt ? [data.source.site.file] : [])) ?? [],
  );
}

/** Whether anything changed. */
function applySafeFixes({ findings, files }: Checked): boolean {
  const edits = safeEdits(findings.map(({ repairs }) => fixesFor(repairs, files)));
  let changed = false;
  for (const [file, own] of groupBy(edits, ({ span }) => span.file)) {
    if (!isUtf8(textOfFile(files, file))) {
      complain(`${shownPath(file)} is not UTF-8, so it is left as it is`);
      continue;
    }
    writeFiles(own, files);
    process.stderr.write(`Fixed ${printable(shownPath(file))} (${counted(own.length, 'edit')}).\n`);
    changed = true;
  }
  return changed;
}
