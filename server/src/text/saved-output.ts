import { stripVTControlCharacters } from 'node:util';

/** The trimmed lines of a tool's output, as copied from a terminal or a web page. */
export function savedLines(text: string): string[] {
  return stripVTControlCharacters(text)
    .replaceAll('\u00A0', ' ')
    .split(/\r\n?|\n/)
    .map((line) => line.trim());
}
