import { lineStart } from '../../text/lines';
import type { Token } from '../../text/tokens';

/** The word that the cursor touches, which may be empty, and the text of its line before it. */
export function wordAt(text: string, offset: number): { word: Token; before: string } {
  let start = offset;
  while (start > 0 && /\S/.test(text.charAt(start - 1))) start--;
  let end = offset;
  while (/\S/.test(text.charAt(end))) end++;
  return { word: { text: text.slice(start, end), start, end }, before: text.slice(lineStart(text, start), start) };
}
