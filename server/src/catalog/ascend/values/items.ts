import type { Suggestion, ValueFix, ValueProblem } from '../../grammar';
import type { Outcome } from '../../parameter';
import { suggestChoices, type Choices } from '../../types/choices';
import { after, itemAt, itemsOf, problem, trimmed, whole, type Item } from '../../types/problems';

export const OFF_OR_ON: Choices = { 0: 'Off.', 1: 'On.' };

const REFUSED: Outcome = { severity: 'error', consequence: 'HCCL does not start (EI0001)' };

export function refused(item: Item, offence: string, remedy: string, fixes?: readonly ValueFix[]): ValueProblem {
  return problem(item, REFUSED, { offence, remedy, fixes });
}

export function warning(consequence: string): Outcome {
  return { severity: 'warning', consequence };
}

/** The comma-separated items of a value, without the blanks around them. */
export function trimmedItems(text: string): Item[] {
  return itemsOf(whole(text)).map(trimmed);
}

/** Both sides of the first separator, without the blanks around them. */
export function keyAndValue(item: Item, separator = ':'): [Item, Item | undefined] {
  const at = item.text.indexOf(separator);
  if (at < 0) return [trimmed(item), undefined];
  return [
    trimmed({ text: item.text.slice(0, at), start: item.start, end: item.start + at }),
    trimmed(after(item, at + 1)),
  ];
}

/** The item that the cursor is in, which may still be empty. */
export function itemUnder(text: string, offset: number, separator: string | RegExp = ','): Item {
  return trimmed(itemAt(itemsOf(whole(text), separator), offset) ?? whole(text));
}

/** In `key:value`, offers the keys before the colon and that key's values after it. */
export function completePair(
  item: Item,
  offset: number,
  keys: Choices,
  valuesOf: (key: string) => Choices,
): Suggestion[] {
  const [key, value] = keyAndValue(item);
  if (value && offset > key.end) return suggestChoices(value, valuesOf(key.text));
  return suggestChoices(key, keys).map((each) => (value ? each : { ...each, text: `${each.text}:` }));
}

export function isNumberWithin(text: string, least: number, most: number): boolean {
  return /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most;
}
