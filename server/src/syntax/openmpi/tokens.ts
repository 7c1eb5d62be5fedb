import { partOf, type Stretch, type Token, tokensIn } from '../../text/tokens';

/** From its first token to its last. */
export interface TokenLine extends Stretch {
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

/** The lines that are not empty, without their line ends or a byte order mark. */
export function textLines(text: string): Token[] {
  return tokensIn({ text, start: 0 }, /[^\r\n\uFEFF]+/g);
}

/** `node01` of `user@node01`. */
export function withoutUser(token: Token): Token {
  const at = token.text.indexOf('@');
  return at < 0 ? token : partOf(token, at + 1);
}
