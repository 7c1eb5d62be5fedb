import type { Stretch, Token } from '../../text/tokens';
import { shown } from '../../text/value';
import { code } from '../../text/words';
import type { ValueFix, ValueProblem } from '../grammar';
import type { Outcome, ParameterRecord } from '../parameter';

const NOT_ACCEPTED: Outcome = { severity: 'error', consequence: 'The value is not accepted' };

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
export function removals({ text, start, end }: Token, list: string): ValueFix[] {
  const [before, after] = [list.lastIndexOf(',', start), list.indexOf(',', end)];
  if (before < 0 && after < 0) return [];
  const stretch = before < 0 ? { start, end: after + 1 } : { start: before, end };
  return [{ ...stretch, text: '', title: `Remove ${shown(text)}` }];
}
