import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../../package.json';
import type { Place, PlacedFinding } from '../analysis/check-output';
import { RULES } from '../rules';
import { groupBy } from '../text/collections';
import type { Range } from '../text/lines';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

/** SARIF 2.1.0. */
export function asSarif(findings: readonly PlacedFinding[]): object {
  const rules = RULES.filter(({ id }) => findings.some(({ rule }) => rule === id)).map(({ id, manual }) => ({
    id,
    shortDescription: { text: manual.summary },
    help: { text: manual.explanation, markdown: manual.explanation },
  }));
  const driver = { name: 'Rankwise', version, rules };
  return {
    version: '2.1.0',
    runs: [{ tool: { driver }, columnKind: 'utf16CodeUnits', results: findings.map(result) }],
  };
}

function result(finding: PlacedFinding): object {
  return {
    ruleId: finding.rule,
    level: LEVELS[finding.severity],
    message: message(finding.message),
    locations: [location(finding)],
    relatedLocations: finding.related.map((related, id) => ({
      id,
      ...location(related),
      message: message(related.message),
    })),
    fixes: finding.fixes.map(({ title, edits }) => ({
      description: message(title),
      artifactChanges: [...groupBy(edits, ({ file }) => file)].map(([file, own]) => ({
        artifactLocation: artifact(file),
        replacements: own.map(({ range, newText }) => ({
          deletedRegion: region(range),
          insertedContent: { text: newText },
        })),
      })),
    })),
  };
}

/** SARIF reads braces as placeholders, and brackets as links. */
function message(text: string): object {
  return { text: text.replace(/[{}]/g, '$&$&').replace(/[[\]]/g, '\\$&') };
}

function location({ file, range }: Place): object {
  return { physicalLocation: { artifactLocation: artifact(file), region: region(range) } };
}

function artifact(file: string): object {
  return { uri: isAbsolute(file) ? pathToFileURL(file).href : file.split(sep).map(encodeURIComponent).join('/') };
}

function region({ start, end }: Range): object {
  return {
    startLine: start.line + 1,
    startColumn: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}
