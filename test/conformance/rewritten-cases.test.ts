// The cases again, with one value at a time written in another way.
import { expect, test } from 'vitest';
import { check } from '../support/project';
import { ALL_CASES, choicesOf, filesOfCase } from '../support/samples';

/** After an option or a separator, on a line that is no comment and has no single quote before it. */
const VALUE = /(?<!^#.*|'.*|mca )(?:(?<=[=,[]|\w:)|(?<=\s--?[\w-]+ +))\w[\w.]*(?![\w.]*=)/gm;

const SCRIPTS = ALL_CASES.map((sample) => ({ sample, text: sample.files[sample.check] })).filter(
  ({ text }) => /^#!.*bash\n/.test(text) && !/<<|declare/.test(text),
);

function alarmingRules(sample, text): string {
  const findings = check({ ...filesOfCase(sample), [sample.check]: text }, choicesOf(sample));
  return [...new Set(findings.filter(({ severity }) => severity !== 'info').map(({ rule }) => rule))].sort().join();
}

/** The rewritten scripts whose alarms differ. `assignmentOf` gives a command to put below the batch header. */
function changedBy(scripts, expansion, assignmentOf?): string[] {
  return scripts.flatMap(({ sample, text }) => {
    const before = alarmingRules(sample, text);
    return Array.from(text.matchAll(VALUE), ({ 0: value, index }) =>
      (text.slice(0, index) + expansion + text.slice(index + value.length)).replace(
        /^(?:#.*\n|\n)*/,
        (header) => `${header}${assignmentOf?.(value) ?? ''}\n`,
      ),
    ).filter((rewritten) => alarmingRules(sample, rewritten) !== before);
  });
}

test.each(['$1', '$(ask)', '${GIVEN:-}', '${GIVEN:-0}'])(
  'a sound script stays quiet with %s for a value',
  (expansion) => {
    const sound = SCRIPTS.filter(({ sample }) => sample.expect.length === 0);
    expect(sound.length).toBeGreaterThan(100);
    expect(changedBy(sound, expansion)).toEqual([]);
  },
);

test.each([
  ['${held}', (value) => `held=${value}`],
  ['$(echo ${held[1]})', (value) => `held=(other "${value}")`],
])('a value that comes from %s gets the same alarms', (expansion, assignmentOf) => {
  expect(changedBy(SCRIPTS, expansion, assignmentOf)).toEqual([]);
});
