import type { Token } from '../../text/tokens';

/** The words of each line that has any and is not a comment. Host files and config files are both made of these. */
export function* wordLines(text: string): Generator<[Token, ...Token[]]> {
  const wordOrLineEnd = /\S+|\n|$/g;
  let line: [Token, ...Token[]] | undefined;
  for (let match = wordOrLineEnd.exec(text); match; match = wordOrLineEnd.exec(text)) {
    const word = { text: match[0], start: match.index, end: wordOrLineEnd.lastIndex };
    if (word.text !== '\n' && word.text !== '') {
      if (line) line.push(word);
      else line = [word];
      continue;
    }
    if (line && !line[0].text.startsWith('#')) yield line;
    if (word.text === '') return;
    line = undefined;
  }
}

/** The words before a `#` that starts a word. */
export function beforeComment(words: readonly Token[]): readonly Token[] {
  const comment = words.findIndex((word) => word.text.startsWith('#'));
  return comment < 0 ? words : words.slice(0, comment);
}
