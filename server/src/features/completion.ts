import type { Suggestion } from '../catalog/grammar';
import { LIBRARIES } from '../catalog/libraries';
import { SBATCH_OPTIONS } from '../catalog/slurm/options';
import { lineEnd, lineStart } from '../text/lines';
import type { Span } from '../text/span';
import { hasText, literal, spanAt, spanOf, type Value } from '../text/value';
import { configSuggestions } from './config';
import { cursorAt } from './cursor';
import { directiveSuggestions } from './directive-suggestions';
import { referenceAt, suppliedVariables } from './references';
import { grammarContextOf, variantsAt, type Subject } from './subject';
import { suggestionsFor, type Offer } from './suggestions';
import { optionListsOf, partsOfValue, surroundOf, type Written } from './written';

/** An offer, with the text that it replaces. */
export type Completion = Omit<Offer, 'start' | 'end'> & { readonly span: Span };

/** In a script that has nothing to do with MPI so far, a name is completed only from this length. */
const SHORTEST_UNPROMPTED_NAME = 3;

export function completionsAt(subject: Subject, offset: number): Completion[] {
  const { source, analysis, data } = subject;
  const inFile = (suggestions: readonly Suggestion[]): Completion[] =>
    suggestions.map((suggestion) => placed(suggestion, source));
  if (analysis.kind === 'config') return inFile(configSuggestions(source, offset));
  const ofDirective = directiveSuggestions(source.text, offset);
  if (ofDirective) return inFile(ofDirective);
  const own = data?.features?.complete?.(data.file, offset, data.scope) ?? [];
  if (own.length > 0) return inFile(own);

  const reference = referenceAt(subject, offset);
  if (reference) {
    const span = spanOf(reference);
    return suppliedVariables(subject, source.text.slice(span.start, offset)).map((parameter) => ({
      kind: 'parameter',
      span,
      text: parameter.name,
      detail: LIBRARIES[parameter.library].title,
      parameter,
    }));
  }

  const cursor = cursorAt(subject, offset);
  const word = wordAt(source, offset);
  const written =
    cursor?.written ?? (data ? undefined : (beingTyped(subject, word, offset) ?? beingNamed(subject, word)));
  const inside = cursor ? cursor.offset : offset - word.site.start;
  if (!written || inside === undefined || !hasText(written.text)) return [];
  return suggestionsFor(written, inside).map((offer) => placed(offer, written.text));
}

function placed({ start, end, ...offer }: Offer, text: Value): Completion {
  return { ...offer, span: spanAt(text, start, end) };
}

function wordAt({ text, site }: Value, offset: number): Value {
  const isOfWord = (at: number): boolean => /[^\s"'`;|&()]/.test(text.charAt(at));
  let [start, end] = [offset, offset];
  while (isOfWord(start - 1)) start--;
  while (isOfWord(end)) end++;
  return literal(text.slice(start, end), { file: site.file, start, end });
}

/** A word of a launch or a header that the reader has made nothing of yet: an empty one, or a lone dash. */
function beingTyped(subject: Subject, word: Value, offset: number): Written | undefined {
  const { source, analysis } = subject;
  const context = analysis.contexts.at(word.site);
  const before = endOfPreviousWord(source.text, word.site.start);
  const isHeader = source.text.startsWith('#SBATCH', lineStart(source.text, offset));
  const [variant] = isHeader ? [] : variantsAt(subject, before);
  const list =
    variant &&
    optionListsOf(variant)
      .filter(({ head }, index) => index === 0 || head.site.end <= before)
      .pop();
  const surround = variant ? surroundOf(variant) : { context, grammarContext: grammarContextOf(context) };
  const options = isHeader
    ? analysis.scripts.flatMap(({ allocations }) => allocations.flatMap((allocation) => allocation.options))
    : list?.line.options;
  if (!options || (!isHeader && word.site.start === before)) return undefined;

  for (const option of options) {
    const index = option.words.findIndex(({ site }) => site.end === before);
    const isGlued = option.words.length === option.values.length;
    if (index >= 0 && !isGlued && index < (option.spec?.values.length ?? 0) && word.text === '')
      return partsOfValue(option, index, word, surround)[0];
  }
  const previous = variant?.command.words.filter(({ site }) => site.end <= before).pop();
  const isPastProgram = list?.line.segments.some(
    (segment) => previous && (previous === segment.program || segment.arguments.includes(previous)),
  );
  if (isPastProgram || (variant && previous?.site.end !== before) || !/^(-|$)/.test(word.text)) return undefined;
  return {
    ...surround,
    part: 'option',
    text: word,
    spec: undefined,
    choices: list?.choices ?? (() => SBATCH_OPTIONS),
  };
}

function endOfPreviousWord(text: string, start: number): number {
  let end = start;
  for (;;) {
    const gap = /(?:[ \t]|\\\r?\n)$/.exec(text.slice(Math.max(0, end - 3), end))?.[0];
    if (gap === undefined) return end;
    end -= gap.length;
  }
}

/** A variable's name at the start of a statement, or after `export`. */
function beingNamed({ source, analysis }: Subject, word: Value): Written | undefined {
  const before = source.text.slice(lineStart(source.text, word.site.start), word.site.start);
  const name = /^\w*/.exec(word.text)?.[0] ?? '';
  const isExport = /^\s*(export|setenv)\s+(\S+\s+)*$/.test(before);
  const isBlankLine = before.trim() === '' && lineEnd(source.text, word.site.end) - word.site.end <= 1;
  const mayBeEmpty = analysis.kind === 'env' || (isExport && analysis.kind !== undefined);
  if (!analysis.isShell || !(isExport || isBlankLine || (before.trim() === '' && name !== word.text))) return undefined;
  if (!mayBeEmpty && (name.length < SHORTEST_UNPROMPTED_NAME || !/^[A-Z]/.test(name))) return undefined;
  const context = analysis.contexts.at(word.site);
  const text = literal(name, { ...word.site, end: word.site.start + name.length });
  return { context, grammarContext: grammarContextOf(context), part: 'name', text, isMca: false, parameter: undefined };
}
