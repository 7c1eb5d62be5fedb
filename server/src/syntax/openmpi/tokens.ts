/** Offsets in the text that was read. Files may have a million lines, so spans are made only when needed. */
export interface Extent {
  readonly start: number;
  readonly end: number;
}

export interface Token extends Extent {
  readonly text: string;
}

/** From its first token to its last. */
export interface TokenLine extends Extent {
  readonly tokens: readonly [Token, ...Token[]];
}

const BREAK_OR_TOKEN = /(\n|#.*|\/\/.*|\/\*[^]*?(?:\*\/|$))|[=/]|[^ \t\f\v\r\n\u00A0\uFEFF=#/]+/g;

/** The lines of a hostfile or a rankfile that hold more than comments. `=` is a token of its own. */
export function* tokenLines(text: string): Generator<TokenLine> {
  let tokens: [Token, ...Token[]] | undefined;
  let end = 0;
  for (const match of text.matchAll(BREAK_OR_TOKEN)) {
    if (match[1] !== undefined) {
      if (tokens) yield { tokens, start: tokens[0].start, end };
      tokens = undefined;
      continue;
    }
    end = match.index + match[0].length;
    const token = { text: match[0], start: match.index, end };
    if (tokens) tokens.push(token);
    else tokens = [token];
  }
  if (tokens) yield { tokens, start: tokens[0].start, end };
}

/** Every match of a global pattern in a token, as tokens. */
export function tokensIn({ text, start }: Pick<Token, 'text' | 'start'>, pattern: RegExp): Token[] {
  return Array.from(text.matchAll(pattern), (match) => ({
    text: match[0],
    start: start + match.index,
    end: start + match.index + match[0].length,
  }));
}

/** The lines that are not empty, without their line ends or a byte order mark. */
export function textLines(text: string): Token[] {
  return tokensIn({ text, start: 0 }, /[^\r\n\uFEFF]+/g);
}

export function partOf(token: Token, from: number, to = token.text.length): Token {
  return { text: token.text.slice(from, to), start: token.start + from, end: token.start + to };
}

/** `node01` of `user@node01`. */
export function withoutUser(token: Token): Token {
  const at = token.text.indexOf('@');
  return at < 0 ? token : partOf(token, at + 1);
}

/** Both ends count, as they do for a cursor. */
export function holds({ start, end }: Extent, offset: number): boolean {
  return start <= offset && offset <= end;
}
