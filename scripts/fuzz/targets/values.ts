import { createCatalog } from '../../../server/src/catalog/catalog';
import { DEVICES, MPI_DIALECTS, type Dialect } from '../../../server/src/catalog/dialect';
import type { Grammar, GrammarContext } from '../../../server/src/catalog/grammar';
import { groupBy, lazy, uniqueBy } from '../../../server/src/text/collections';
import { findPreset, PRESETS } from '../../../server/src/topology/presets';
import { checkStretch, checkWording } from '../promises';
import { projectGroups } from '../samples';
import type { Target } from '../target';
import { OPTIONS } from './options';

interface Language {
  /** An option or a parameter that takes it. */
  readonly name: string;
  readonly grammar: Grammar;
  readonly dialects: readonly Dialect[];
  readonly examples: readonly string[];
}

/** By type, so that the hundreds of plain numbers do not crowd out the one `--map-by`. */
const languageGroups = lazy(() => {
  const written = valuesInSamples();
  const ofParameters = createCatalog()
    .all()
    .map(({ name, type, grammar, examples = [], values = {}, default: usual = '1' }) => ({
      name,
      type,
      grammar,
      dialects: MPI_DIALECTS,
      examples: [usual, ...examples, ...Object.keys(values), ...written(name)].map(String),
    }));
  const ofOptions = OPTIONS.flatMap(({ id, spellings, values, dialects }) =>
    values.flatMap(({ grammar }) =>
      grammar ? { name: id, grammar, dialects, examples: ['1', ...spellings.flatMap(written)] } : [],
    ),
  );
  const groups: Language[][] = [
    ...groupBy(ofParameters, ({ type }) => type).values(),
    ...groupBy(ofOptions, ({ grammar }) => grammar).values(),
  ];
  return groups;
});

/** Every grammar's check, explanation, completion and hints. */
export const VALUES: Target = {
  name: 'values',
  share: 678,
  words: lazy(() => [...new Set(languageGroups().flatMap((group) => group.slice(0, 1).flatMap(wordsOf)))]),
  draw(random) {
    const { name, grammar, dialects, examples } = random.pick(random.pick(languageGroups()));
    const setting = {
      name,
      dialects: random.oneIn(2) ? dialects : [random.pick(dialects)],
      device: random.pick([undefined, ...DEVICES]),
      preset: random.oneIn(3) ? '' : random.pick(PRESETS).name,
      cursorPercent: Math.min(100, random.upTo(130)),
    };
    const context = { ...setting, topology: findPreset(setting.preset) };
    return {
      text: random.pick(examples),
      setting,
      exercise(text) {
        examine(grammar, text, Math.round((text.length * setting.cursorPercent) / 100), context);
      },
    };
  },
};

function examine(grammar: Grammar, text: string, offset: number, context: GrammarContext): void {
  for (const problem of grammar.check?.(text, context) ?? []) {
    for (const each of [problem, ...(problem.fixes ?? [])]) checkStretch(each, text, 'a problem or its fix');
    checkWording(problem.message, 'a problem');
  }
  checkWording(grammar.explain?.(text, offset, context), 'an explanation');
  for (const suggestion of grammar.complete?.(text, offset, context) ?? [])
    checkStretch(suggestion, text, 'a suggestion');
  for (const hint of grammar.hints?.(text, context) ?? []) {
    checkStretch(hint, text, 'a hint');
    checkWording(hint.label, 'a hint');
  }
}

function wordsOf({ grammar, dialects, examples }: Language): string[] {
  const offered = grammar.complete?.('', 0, { dialects }).map(({ text }) => text) ?? [];
  return [...examples, ...offered].flatMap((text) => text.match(/\w+\W?/g) ?? []);
}

/** What follows each name or option in the sample projects. */
function valuesInSamples(): (name: string) => string[] {
  const texts = projectGroups().flatMap((group) => group.flatMap(({ files }) => Object.values(files)));
  const pairs = texts.flatMap((text) => [...text.matchAll(/([\w-]+)[ =]["']?(?=([^\s"']+))/g)]);
  const byName = groupBy(pairs, ([, name]) => name);
  return (name) => uniqueBy(byName.get(name) ?? [], ([, , value]) => value).map(([, , value = '']) => value);
}
