import { lastIndexAtMost } from './search';
import { cover, sameSpan, type Span } from './span';

/** Text that remembers where each of its pieces was written, and how sure we are of it. */
export interface Value {
  /** Each unknown piece stands in it as one UNKNOWN character. */
  readonly text: string;
  readonly pieces: readonly Piece[];
  /** Where it is used: the word of the command, which may be just `$OPTS`. */
  readonly site: Span;
  /** Set on a whole shell word that an edit can remove, or put another word beside. */
  readonly word?: WordPlace;
}

export interface Piece {
  /** Its offset in the value's text. It runs to the next piece. */
  readonly at: number;
  readonly span: Span;
  /** How the span's characters are quoted. They map one to one onto the text, unless it was `computed`. */
  readonly quoting: Quoting;
  /** The expansions that brought it here, outermost first. */
  readonly via: readonly Span[];
  readonly doubt?: Doubt;
}

/** `plain` is a file with no quoting; `nested` is quoted more than once, as in `bash -c "…"` or a YAML scalar. */
export type Quoting = 'bare' | 'double' | 'single' | 'plain' | 'nested' | 'computed';

export interface WordPlace {
  /** With its quotes. */
  readonly span: Span;
  /** It is written inside a string that is split later, where quotes would not group words. */
  readonly inString: boolean;
}

export interface Doubt {
  /** An assumed value, such as `${X:-4}`, gives predictions, but never an error or a warning. */
  readonly certainty: 'assumed' | 'unknown';
  /** A phrase for the user: "`$1` comes from the caller". */
  readonly reason: string;
  readonly span: Span;
  /** The name that `# rankwise: assume NAME=VALUE` would supply. */
  readonly variable?: string;
}

export const UNKNOWN = '\uFFFC';

export function literal(text: string, span: Span, quoting: Quoting = 'plain'): Value {
  return { text, pieces: [{ at: 0, span, quoting, via: [] }], site: span };
}

export function wholeFile(file: string, text: string): Value {
  return literal(text, { file, start: 0, end: text.length });
}

/** A result, such as that of `$((2 * 4))`, whose characters are written nowhere. */
export function computed(text: string, span: Span, doubt?: Doubt): Value {
  return { text, pieces: [{ at: 0, span, quoting: 'computed', via: [], doubt }], site: span };
}

export function unknown(span: Span, reason: string, variable?: string): Value {
  return computed(UNKNOWN, span, { certainty: 'unknown', reason, span, variable });
}

export function concat(values: readonly Value[], site: Span): Value {
  let text = '';
  const pieces: Piece[] = [];
  for (const value of values) {
    for (const piece of value.pieces) pieces.push(text === '' ? piece : { ...piece, at: piece.at + text.length });
    text += value.text;
  }
  return { text, pieces, site };
}

/** The gravest doubt about any piece. */
export function doubtOf(value: Value): Doubt | undefined {
  let assumed: Doubt | undefined;
  for (const { doubt } of value.pieces) {
    if (doubt?.certainty === 'unknown') return doubt;
    assumed ??= doubt;
  }
  return assumed;
}

/** Only a known value may lead to an error or a warning. */
export function isKnown(value: Value): boolean {
  return doubtOf(value) === undefined;
}

/** Known or assumed: good enough for a prediction. */
export function hasText(value: Value): boolean {
  return doubtOf(value)?.certainty !== 'unknown';
}

export function slice(value: Value, start: number, end = value.text.length): Value {
  const pieces: Piece[] = [];
  const first = lastIndexAtMost(value.pieces, start, (piece) => piece.at);
  for (let index = first; ; index++) {
    const piece = value.pieces[index];
    if (!piece || (index > first && piece.at >= end)) break;
    const from = Math.max(start, piece.at) - piece.at;
    const to = Math.min(end, value.pieces[index + 1]?.at ?? value.text.length) - piece.at;
    const { file, start: base } = piece.span;
    const span = piece.quoting === 'computed' ? piece.span : { file, start: base + from, end: base + to };
    pieces.push({ ...piece, at: piece.at + from - start, span });
  }
  return { text: value.text.slice(start, end), pieces, site: value.site };
}

export function split(value: Value, separator: string): Value[] {
  let start = 0;
  return value.text.split(separator).map((text) => {
    const part = slice(value, start, start + text.length);
    start += text.length + separator.length;
    return part;
  });
}

/** Both sides of the first separator, as in `NAME=value`. */
export function splitOnce(value: Value, separator: string): [Value, Value | undefined] {
  const at = value.text.indexOf(separator);
  return at < 0 ? [value, undefined] : [slice(value, 0, at), slice(value, at + separator.length)];
}

/** Every match of a global pattern. */
export function matches(value: Value, pattern: RegExp): Value[] {
  return Array.from(value.text.matchAll(pattern), (match) => slice(value, match.index, match.index + match[0].length));
}

/**
 * Where the values are written together: the innermost text that holds them all.
 * For `-np $NP`, the count alone is at its assignment, while the pair is in the command.
 */
export function spanOf(first: Value, ...others: readonly Value[]): Span {
  const pieces = others.length === 0 ? first.pieces : [first, ...others].flatMap((value) => value.pieces);
  const [head] = pieces;
  if (!head) return first.site;
  if (pieces.length === 1) return head.span;
  const parting = head.via.findIndex((step, depth) =>
    pieces.some(({ via }) => !via[depth] || !sameSpan(via[depth], step)),
  );
  const depth = parting < 0 ? head.via.length : parting;
  return pieces.map((piece) => piece.via[depth] ?? piece.span).reduce(cover);
}

/** Where a stretch of the value's text is written. */
export function spanAt(value: Value, start: number, end: number): Span {
  return spanOf(slice(value, start, end));
}

/** The offset in the value's text of a cursor that stands where part of it is written. */
export function offsetIn(value: Value, file: string, offset: number): number | undefined {
  const piece = value.pieces.find(
    ({ span, quoting }) => quoting !== 'computed' && span.start <= offset && offset <= span.end && span.file === file,
  );
  return piece && piece.at + offset - piece.span.start;
}

/** The text for a message: unknown pieces as `…`, and cut short if long. */
export function shown(value: Value | string): string {
  const longest = 80;
  const text = (typeof value === 'string' ? value : value.text).replaceAll(UNKNOWN, '…');
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}
