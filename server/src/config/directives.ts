import { parseShell } from '../syntax/shell';
import { lineEnd, lineStart } from '../text/lines';
import type { Span } from '../text/span';
import { matches, slice, spanOf, splitOnce, type Value } from '../text/value';

/** One `key=value` of a `# rankwise:` comment. For `assume NP=64` the key is `assume` and the value `NP=64`. */
export interface Directive {
  readonly key: Value;
  readonly value: Value | undefined;
  readonly span: Span;
  /** It stands before the file's first command, so it holds for the whole file. */
  readonly isLeading: boolean;
  /** The command that it stands above or beside. */
  readonly target: Span;
}

export const DIRECTIVE_KEYS = {
  mpi: 'The launcher that the commands from here on are written for.',
  topology: 'The hosts’ hardware from here on: a preset, a file, a short description, or `local`.',
  device: 'The Ascend product: `a2` or `a3`.',
  'npu-topology': 'A file with the output of `npu-smi info -t topo`.',
  assume: 'Supplies a value that the script only learns when it runs: `assume NP=64`.',
  disable: 'Silences these rules for the next command, or for the file when it stands before the first one.',
} as const;

const COMMENT = /(?<=^|[\s\uFEFF])#[ \t]*rankwise:[^\r\n]*/gi;
const ITEM = /(?:[^\s"',]+|"[^"]*"|'[^']*'|,[ \t]*(?![ \t]*[\w-]+=))+/g;
/** How much text is parsed to find where a command ends. */
const LONGEST_COMMAND = 20_000;

export function readDirectives(source: Value): Directive[] {
  const { text } = source;
  const firstCommand = nextCommand(text, 0);
  return [...text.matchAll(COMMENT)].flatMap(({ 0: comment, index }) => {
    const ownLine = lineStart(text, index);
    const start = text.slice(ownLine, index).trim() === '' ? nextCommand(text, index) : ownLine;
    const place = {
      isLeading: index < firstCommand,
      target: { file: source.site.file, start, end: endOfCommand(text, start) },
    };
    const body = comment.replace(/\s#.*/, '');
    let assuming: Value | undefined;
    return matches(slice(source, index + body.indexOf(':') + 1, index + body.length), ITEM).flatMap(
      (item): Directive[] => {
        const [key, value] = splitOnce(item, '=');
        if (item.text.toLowerCase() === 'assume') assuming = item;
        if (assuming === item) return [];
        if (assuming && !(key.text in DIRECTIVE_KEYS))
          return [{ key: assuming, value: item, span: spanOf(item), ...place }];
        return [{ key, value, span: spanOf(item), ...place }];
      },
    );
  });
}

export function unquoted(text: string): string {
  return text.replace(/^(["'])(.*)\1$/, '$2');
}

function nextCommand(text: string, from: number): number {
  let start = from;
  while (start < text.length && /^\s*(#|$)/.test(text.slice(start, lineEnd(text, start))))
    start = lineEnd(text, start) + 1;
  return start;
}

function endOfCommand(text: string, start: number): number {
  // Padding in place of each CR keeps the offsets.
  const [first] = parseShell(text.slice(start, start + LONGEST_COMMAND).replace(/(\\?)\r\n/g, ' $1\n')).commands;
  return lineEnd(text, start + (first?.end ?? 0));
}
