import { describe, expect, test } from 'vitest';
import { Lines } from '../../server/src/text/lines';
import { applyFix, check } from '../support/project';
import { choicesOf, filesOfCase, samplesIn } from '../support/samples';

function touches(finding, expected, files) {
  const text = files[finding.file];
  const start = new Lines(text).startOf(finding.range.start.line) + finding.range.start.character;
  const places = [finding.file === expected.file && expected.at, expected.or_at].filter(Boolean);
  return places.some((place) => {
    const at = text.indexOf(place);
    return at >= 0 && start <= at + place.length && at <= start + finding.text.length;
  });
}

describe.each(samplesIn('cases'))('%s', (_name, cases) => {
  test.each(cases)('$id', (sample) => {
    const files = filesOfCase(sample);
    const findings = check(files, choicesOf(sample));

    for (const expected of sample.expect) {
      const hits = findings.filter(
        (finding) => finding.severity === expected.severity && touches(finding, expected, files),
      );
      expect(hits, `${expected.severity} at ${expected.at}: ${sample.why}`).not.toEqual([]);
      if (!expected.fixed) continue;
      const results = hits.flatMap(({ fixes }) => fixes).map((fix) => applyFix(files, fix)[expected.file]);
      expect(results).toContainEqual(expect.stringContaining(expected.fixed));
    }
    const falseAlarms = findings.filter(
      (finding) => finding.severity !== 'info' && !sample.expect.some((expected) => touches(finding, expected, files)),
    );
    expect(falseAlarms).toEqual([]);
    const tooWide = findings.filter(({ file, text }) => !file.endsWith('.json') && /[^\\\r]\r?\n/.test(text.trim()));
    expect(tooWide).toEqual([]);
  });
});
