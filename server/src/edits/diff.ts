import { groupBy } from '../text/collections';
import { linesOf, type FileReader, textOfFile } from '../text/files';
import { lineEnd, lineStart } from '../text/lines';
import { applyEdits, type Edit } from './edits';

/** Whole lines of a file, with the edits that lie in them. */
interface Hunk {
  readonly start: number;
  end: number;
  readonly edits: Edit[];
}

/** A unified diff with no context lines. */
export function asDiff(edits: readonly Edit[], files: FileReader, shownPath: (path: string) => string): string {
  return [...groupBy(edits, ({ span }) => span.file)]
    .map(([path, own]) => diffOfFile(path, shownPath(path), own, files))
    .join('');
}

function diffOfFile(path: string, name: string, edits: readonly Edit[], files: FileReader): string {
  const text = textOfFile(files, path);
  const lines = linesOf(files, path);
  let shift = 0;
  const hunks = hunksOf(edits, text).map(({ start, end, edits: own }) => {
    const old = text.slice(start, end);
    const moved = own.map((edit) => ({
      ...edit,
      span: { file: path, start: edit.span.start - start, end: edit.span.end - start },
    }));
    const { removed, added, skipped } = differingLines(old, applyEdits(old, path, moved));
    const line = lines.rangeOf({ file: path, start, end }).start.line + skipped;
    const head = `@@ -${rangeText(line, removed.length)} +${rangeText(line + shift, added.length)} @@\n`;
    if (removed.length + added.length === 0) return '';
    shift += added.length - removed.length;
    return head + removed.map((each) => `-${each}\n`).join('') + added.map((each) => `+${each}\n`).join('');
  });
  return `--- ${edits[0]?.createsFile ? '/dev/null' : name}\n+++ ${name}\n${hunks.join('')}`;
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

/** Leaves out the lines at either end that stay, such as the one above which a comment is put. */
function differingLines(old: string, fresh: string): { removed: string[]; added: string[]; skipped: number } {
  const [removed, added] = [splitLines(old), splitLines(fresh)];
  while (removed.length > 0 && removed.at(-1) === added.at(-1)) {
    removed.pop();
    added.pop();
  }
  let skipped = 0;
  while (skipped < removed.length && removed[skipped] === added[skipped]) skipped++;
  return { removed: removed.slice(skipped), added: added.slice(skipped), skipped };
}

function splitLines(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/** An empty range is named by the line before it. */
function rangeText(line: number, count: number): string {
  return `${count === 0 ? line : line + 1},${count}`;
}
