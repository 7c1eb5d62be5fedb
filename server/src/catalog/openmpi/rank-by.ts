import type { Runtime } from '../../syntax/openmpi/runtime';
import { partOf } from '../../text/tokens';
import type { ValueProblem } from '../grammar';
import { matchWord, unknownWord } from './policy-words';
import { RANKING_QUALIFIERS, RANKING_WORDS, type RankingWord } from './vocabulary';

/** The value of `--rank-by`. */
export interface RankBy {
  readonly by?: RankingWord;
  readonly qualifier?: 'span' | 'fill';
  readonly problems: readonly ValueProblem[];
}

export function parseRankBy(text: string, runtime: Runtime): RankBy {
  const whole = { text, start: 0, end: text.length };
  const colon = text.includes(':') ? text.indexOf(':') : text.length;
  const head = partOf(whole, 0, colon);
  const tail = partOf(whole, colon + 1);
  const by = matchWord(head.text, RANKING_WORDS, runtime)?.meaning;
  if (!by) return { problems: [unknownWord(head, 'ranking policy', RANKING_WORDS, runtime)] };
  if (tail.text === '') return { by, problems: [] };
  const qualifier = matchWord(tail.text, RANKING_QUALIFIERS, runtime)?.meaning;
  const problems = qualifier ? [] : [unknownWord(tail, 'ranking qualifier', RANKING_QUALIFIERS, runtime)];
  return { by, qualifier, problems };
}
