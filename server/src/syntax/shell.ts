import { forEachChild, parse, type ParsedScript, type SyntaxNode } from 'unbash';
import { concat, matches, slice, type Value } from '../text/value';

export type * as Shell from 'unbash';

/** Offsets in the tree index the text given. */
export function parseShell(text: string): ParsedScript {
  return parse(text);
}

/** The commands that `$(…)` and backticks run inside a node, outermost only. */
export function substitutionsIn(node: SyntaxNode): ParsedScript[] {
  const found: ParsedScript[] = [];
  const waiting = [node];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    if (next.type === 'Script') found.push(next);
    else forEachChild(next, (child) => void waiting.push(child));
  }
  return found.reverse();
}

/** The text without a byte order mark or the CR of its line ends. Positions still lead to the original. */
export function withoutWindowsMarks(source: Value): Value {
  const body = source.text.startsWith('\uFEFF') ? slice(source, 1) : source;
  return body.text.includes('\r\n') ? concat(matches(body, /(?:[^\r]|\r(?!\n))+/g), body.site) : body;
}

/** The interpreter that the `#!` line names, without its folder. */
export function interpreterOf(text: string): string | undefined {
  const [program, ...rest] = /^\uFEFF?#!(.*)/.exec(text)?.[1]?.trim().split(/\s+/) ?? [];
  const name = program?.endsWith('/env') ? rest.find((word) => !word.startsWith('-')) : program;
  return name?.slice(name.lastIndexOf('/') + 1);
}
