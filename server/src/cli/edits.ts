import { accessSync, constants, rmSync, writeFileSync } from 'node:fs';
import type { Command } from 'commander';
import writeFileAtomic from 'write-file-atomic';
import { applyEdits, type Edit } from '../edits/edits';
import { groupBy } from '../text/collections';
import { linesOf, type FileReader } from '../text/files';
import { InputError } from '../text/input-error';
import { lineEnd, lineStart } from '../text/lines';
import { shownPath } from './context';
import { print, printable } from './output';

export interface WriteOptions {
  readonly write?: boolean;
}

/** Whole lines of a file, with the edits that lie in them. */
interface Hunk {
  readonly start: number;
  end: number;
  readonly edits: Edit[];
}

export function withWriteOption(command: Command): Command {
  return command.option('--write', 'change the files; without it, the change is only shown');
}

/** Prints the edits as a diff, or with `--write` carries them out. */
export async function deliverEdits(edits: readonly Edit[], files: FileReader, { write }: WriteOptions): Promise<void> {
  if (edits.length === 0) process.stderr.write('There is nothing to change.\n');
  else if (write) writeEdits(edits, files);
  else {
    await print([printable(asDiff(edits, files))]);
    process.stderr.write('Nothing was written. Pass --write to make this change.\n');
  }
}

/** Throws an InputError, and leaves no new file behind, if one of the files cannot be written. */
export function writeEdits(edits: readonly Edit[], files: FileReader): void {
  const changes = [...groupBy(edits, ({ span }) => span.file)].map(([path, own]) => {
    const old = files.read(path).source?.text ?? '';
    // Writing such text back would lose the bytes that were not UTF-8.
    if (old.includes('\uFFFD')) throw new InputError(`${shownPath(path)} is not UTF-8, so nothing was written`);
    return { path, text: applyEdits(old, path, own), isNew: own[0].createsFile };
  });
  const existing = changes.filter(({ isNew }) => !isNew);
  const created: string[] = [];
  try {
    for (const { path } of existing) accessSync(path, constants.W_OK);
    for (const { path, text } of changes.filter(({ isNew }) => isNew)) {
      // Claiming the name first keeps a file that has appeared since from being replaced.
      writeFileSync(path, '', { flag: 'wx' });
      created.push(path);
      writeFileAtomic.sync(path, text);
    }
    for (const { path, text } of existing) writeFileAtomic.sync(path, text);
  } catch (error) {
    for (const path of created) rmSync(path);
    throw new InputError(`the change cannot be written: ${(error as Error).message}`);
  }
  for (const { path, isNew } of changes)
    process.stderr.write(`${isNew ? 'Created' : 'Changed'} ${printable(shownPath(path))}.\n`);
}

/** A unified diff with no context lines. */
export function asDiff(edits: readonly Edit[], files: FileReader): string {
  return [...groupBy(edits, ({ span }) => span.file)].map(([path, own]) => diffOfFile(path, own, files)).join('');
}

function diffOfFile(path: string, edits: readonly Edit[], files: FileReader): string {
  const text = files.read(path).source?.text ?? '';
  const lines = linesOf(files, path);
  let shift = 0;
  const hunks = hunksOf(edits, text).map(({ start, end, edits: own }) => {
    const old = text.slice(start, end);
    const moved = own.map((edit) => ({
      ...edit,
      span: { file: path, start: edit.span.start - start, end: edit.span.end - start },
    }));
    const [removed, added] = [splitLines(old), splitLines(applyEdits(old, path, moved))];
    const { line } = lines.rangeOf({ file: path, start, end }).start;
    const head = `@@ -${rangeText(line, removed.length)} +${rangeText(line + shift, added.length)} @@\n`;
    shift += added.length - removed.length;
    return head + removed.map((each) => `-${each}\n`).join('') + added.map((each) => `+${each}\n`).join('');
  });
  return `--- ${edits[0]?.createsFile ? '/dev/null' : shownPath(path)}\n+++ ${shownPath(path)}\n${hunks.join('')}`;
}

function hunksOf(edits: readonly Edit[], text: string): Hunk[] {
  const hunks: Hunk[] = [];
  for (const edit of edits) {
    const { span } = edit;
    const start = lineStart(text, span.start);
    const end = Math.min(text.length, lineEnd(text, Math.max(span.start, span.end - (edit.text === '' ? 1 : 0))) + 1);
    const last = hunks.at(-1);
    if (last && start <= last.end) {
      last.end = Math.max(last.end, end);
      last.edits.push(edit);
    } else hunks.push({ start, end, edits: [edit] });
  }
  return hunks;
}

function splitLines(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/** An empty range is named by the line before it. */
function rangeText(line: number, count: number): string {
  return `${count === 0 ? line : line + 1},${count}`;
}
