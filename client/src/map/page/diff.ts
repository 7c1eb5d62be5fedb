import { element } from './dom';

/** A new rankfile may have a million lines, and its first few tell what it is like. */
const MOST_LINES_OF_A_FILE = 8;

/** Each file of a unified diff, as its name over its removed and added lines. */
export function drawDiff(diff: string): HTMLElement[] {
  const [, ...parts] = diff.split(/^--- (.*)\n\+\+\+ (.*)\n(?=@@)/m);
  const files: HTMLElement[] = [];
  while (parts.length > 0) {
    const [oldName, name = '', body = ''] = parts.splice(0, 3);
    const isNew = oldName === '/dev/null';
    const lines = body.split('\n').filter((line) => /^[-+]/.test(line));
    const shown = isNew ? lines.slice(0, MOST_LINES_OF_A_FILE) : lines;
    const rest = lines.length > shown.length ? [`… ${lines.length.toLocaleString('en')} lines in all`] : [];
    files.push(element('h2', {}, isNew ? `${name} (new)` : name), element('pre', {}, ...shown.map(drawLine), ...rest));
  }
  return files;
}

function drawLine(line: string): HTMLElement {
  return element(line.startsWith('+') ? 'ins' : 'del', {}, `${line.charAt(0)} ${line.slice(1)}`);
}
