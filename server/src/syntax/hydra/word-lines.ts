export interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** The words of each line that has any and is not a comment. Host files and config files are both made of these. */
export function* wordLines(text: string): Generator<[Word, ...Word[]]> {
  for (const line of text.matchAll(/[^\n]+/g)) {
    const [first, ...others] = Array.from(line[0].matchAll(/\S+/g), ({ 0: word, index }) => ({
      text: word,
      start: line.index + index,
      end: line.index + index + word.length,
    }));
    if (first && !first.text.startsWith('#')) yield [first, ...others];
  }
}

/** The words before a `#` that starts a word. */
export function beforeComment(words: readonly Word[]): readonly Word[] {
  const comment = words.findIndex((word) => word.text.startsWith('#'));
  return comment < 0 ? words : words.slice(0, comment);
}
