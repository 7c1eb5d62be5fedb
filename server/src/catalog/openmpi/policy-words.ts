import { RUNTIME_TITLES, otherRuntime, type Runtime } from '../../syntax/openmpi/runtime';
import { nearMisses } from '../../text/near-miss';
import type { Severity } from '../../text/report';
import type { Token } from '../../text/tokens';
import { shown } from '../../text/value';
import { code, listed } from '../../text/words';
import type { ValueProblem } from '../grammar';
import { wordsOf, type PolicyWord } from './vocabulary';

/** Words of other launchers and of everyday speech, with the policy word that they stand for. */
const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ['package', 'socket'],
  ['packages', 'socket'],
  ['thread', 'hwthread'],
  ['threads', 'hwthread'],
  ['pu', 'hwthread'],
  ['cpu', 'core'],
  ['host', 'node'],
  ['ldom', 'numa'],
  ['ldoms', 'numa'],
  ['numanode', 'numa'],
  ['no', 'none'],
  ['off', 'none'],
]);

/** The first word that the text begins, in any case. In 5.0 extra letters after a word pass too. */
export function matchWord<Meaning>(
  text: string,
  table: readonly PolicyWord<Meaning>[],
  runtime: Runtime,
): PolicyWord<Meaning> | undefined {
  const [name = ''] = text.toLowerCase().split('=');
  if (name === '') return undefined;
  return wordsOf(table, runtime).find(({ word }) => {
    const full = word.toLowerCase().replace('=', '');
    if (runtime === 'orte') return full.startsWith(name);
    // 5.0 knows `socket` only as a text that it rewrites to `package`.
    return name.startsWith(full) || (full !== 'socket' && full.startsWith(name));
  });
}

export function unknownWord(
  token: Token,
  what: string,
  table: readonly PolicyWord<unknown>[],
  runtime: Runtime,
  severity: Severity = 'error',
): ValueProblem {
  const text = token.text.toLowerCase();
  const words = wordsOf(table, runtime).map(({ word }) => word);
  const other = otherRuntime(runtime);
  const isOtherVersions = wordsOf(table, other).some(({ word }) => word.toLowerCase() === text.replace(/=.*/s, '='));
  const offence = isOtherVersions ? `is a ${what} of ${RUNTIME_TITLES[other]} only` : `is not a ${what}`;
  const consequence = severity === 'error' ? 'refuses to start' : 'ignores it';
  const choices = words.length > 0 ? `Use ${listed(words.map(code), 'or')}.` : 'Remove it.';
  const synonyms = words.filter((word) => word === SYNONYMS.get(text));
  const longer = words.filter((word) => text !== '' && word.toLowerCase().startsWith(text));
  const meant = [synonyms, nearMisses(text, words), longer].find((found) => found.length > 0) ?? [];
  const { start, end } = token;
  return {
    start,
    end,
    severity,
    message: `${code(shown(token.text))} ${offence}, so mpirun ${consequence}. ${choices}`,
    fixes: meant.map((word) => ({ start, end, text: word, safe: synonyms.length > 0 || text === `${word}s` })),
  };
}

export const SEPARATORS: Readonly<Record<Runtime, string>> = { orte: ',', prrte: ':' };

/** For qualifiers that are joined with the other version's separator. */
export function wrongSeparator(token: Token, runtime: Runtime, severity: Severity): ValueProblem {
  const { start, end } = token;
  const text = token.text.replaceAll(SEPARATORS[otherRuntime(runtime)], SEPARATORS[runtime]);
  const separators = runtime === 'orte' ? 'commas' : 'colons';
  const consequence = severity === 'error' ? 'refuses' : 'drops the later part of';
  const message = `${RUNTIME_TITLES[runtime]} separates qualifiers with ${separators}, so it ${consequence} ${code(shown(token.text))}. Write ${code(shown(text))}.`;
  return { start, end, severity, message, fixes: [{ start, end, text, safe: severity === 'error' }] };
}
