import { otherRuntime, type Runtime } from '../../syntax/openmpi/runtime';
import { partOf, tokensIn } from '../../text/tokens';
import type { ValueProblem } from '../grammar';
import { matchWord, SEPARATORS, unknownWord, wrongSeparator } from './policy-words';
import { BINDING_QUALIFIERS, BINDING_WORDS, wordsOf, type BindingQualifier, type BindingWord } from './vocabulary';

/** The value of `--bind-to`. */
export interface BindTo {
  /** Absent for qualifiers alone, as in `:overload-allowed`. */
  readonly target?: BindingWord;
  readonly qualifiers: ReadonlySet<BindingQualifier>;
  readonly problems: readonly ValueProblem[];
}

export function parseBindTo(text: string, runtime: Runtime): BindTo {
  const whole = { text, start: 0, end: text.length };
  const colon = text.includes(':') ? text.indexOf(':') : text.length;
  const head = partOf(whole, 0, colon);
  const target = findTarget(head.text, runtime);
  const qualifiers = new Set<BindingQualifier>();
  if (!target && !text.startsWith(':')) {
    return { qualifiers, problems: [unknownWord(head, 'binding level', BINDING_WORDS, runtime)] };
  }
  const problems: ValueProblem[] = [];
  for (const token of tokensIn(partOf(whole, colon + 1), new RegExp(`[^${SEPARATORS[runtime]}]+`, 'g'))) {
    const meaning = matchWord(token.text, BINDING_QUALIFIERS, runtime)?.meaning;
    if (token.text.includes(SEPARATORS[otherRuntime(runtime)])) problems.push(wrongSeparator(token, runtime, 'error'));
    else if (meaning) qualifiers.add(meaning);
    else problems.push(unknownWord(token, 'binding qualifier', BINDING_QUALIFIERS, runtime));
  }
  return { target, qualifiers, problems };
}

/** Here 4.1 wants the whole word. */
function findTarget(text: string, runtime: Runtime): BindingWord | undefined {
  if (runtime === 'prrte') return matchWord(text, BINDING_WORDS, runtime)?.meaning;
  const name = text.toLowerCase().replace('cpulist', 'cpu-list');
  return wordsOf(BINDING_WORDS, runtime).find(({ word }) => word === name)?.meaning;
}
