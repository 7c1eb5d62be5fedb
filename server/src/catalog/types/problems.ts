import { shown } from '../../text/value';
import { code } from '../../text/words';
import type { Stretch, ValueFix, ValueProblem } from '../grammar';
import type { Outcome, ParameterRecord } from '../parameter';

/** A part of a value, with its place in it. */
export interface Item extends Stretch {
  readonly text: string;
}

const NOT_ACCEPTED: Outcome = { severity: 'error', consequence: 'The value is not accepted' };

export function whole(text: string): Item {
  return { text, start: 0, end: text.length };
}

/** The parts between one-character separators, empty ones included. */
export function itemsOf(list: Item, separator: string | RegExp = ','): Item[] {
  let start = list.start;
  return list.text.split(separator).map((text) => {
    const item = { text, start, end: start + text.length };
    start = item.end + 1;
    return item;
  });
}

/** The item without its first characters. */
export function after(item: Item, count: number): Item {
  return { text: item.text.slice(count), start: item.start + count, end: item.end };
}

export function trimmed(item: Item): Item {
  const text = item.text.trim();
  const start = item.start + item.text.indexOf(text);
  return { text, start, end: start + text.length };
}

/** The item that a cursor touches. */
export function itemAt<T extends Stretch>(items: readonly T[], offset: number): T | undefined {
  return items.find(({ start, end }) => start <= offset && offset <= end);
}

/** The user's text for a message. */
export function quoted(text: string): string {
  return text === '' ? 'An empty value' : code(shown(text));
}

export function fix({ start, end }: Stretch, text: string, safe = false): ValueFix {
  return { start, end, text, safe };
}

export function badValueOf(record: ParameterRecord): Outcome {
  return record.badValue ?? NOT_ACCEPTED;
}

/** A message in three sentences: the offender, the outcome's consequence and the remedy. */
export function problem(
  { start, end }: Stretch,
  { severity, consequence }: Outcome,
  { offence, remedy, fixes }: { offence: string; remedy: string; fixes?: readonly ValueFix[] },
): ValueProblem {
  return { start, end, severity, message: `${offence}. ${consequence}. ${remedy}.`, fixes };
}

/** Takes an item out of a comma list, with one of its commas. The only item stays, since an empty list is no repair. */
export function removals({ text, start, end }: Item, list: string): ValueFix[] {
  const [before, after] = [list.lastIndexOf(',', start), list.indexOf(',', end)];
  if (before < 0 && after < 0) return [];
  const stretch = before < 0 ? { start, end: after + 1 } : { start: before, end };
  return [{ ...stretch, text: '', title: `Remove ${shown(text)}` }];
}
