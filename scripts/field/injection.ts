import { analyse } from '../../server/src/analysis/analyse';
import type { Analysis, Finding } from '../../server/src/analysis/analysis';
import type { Environment } from '../../server/src/analysis/contexts';
import { overlay } from '../../server/src/text/files';
import { lineEnd } from '../../server/src/text/lines';
import { wholeFile } from '../../server/src/text/value';
import { MISTAKES, type Change } from './mistakes';

/** Gives a whole number from 0 up to, but not including, the limit. */
export type Random = (limit: number) => number;

export interface Trial {
  readonly mistake: string;
  readonly file: string;
  /** The spoilt line. */
  readonly line: string;
  readonly caught: boolean;
}

/** Makes one mistake in each of `count` scripts. The kinds take turns, for as long as a script is left that suits them. */
export function inject(scripts: readonly Analysis[], count: number, random: Random, environment: Environment): Trial[] {
  const unused = new Set(scripts);
  const trials: Trial[] = [];
  const turns = [...MISTAKES];
  for (let mistake = turns.shift(); mistake && trials.length < count; mistake = turns.shift()) {
    const { name } = mistake;
    const suitable = [...unused].filter(({ source }) => mistake.changes(source.text).length > 0);
    const script = pick(suitable, random);
    const change = script && pick(mistake.changes(script.source.text), random);
    if (!script || !change) continue;
    unused.delete(script);
    turns.push(mistake);
    trials.push({ mistake: name, ...tryChange(script, change, environment) });
  }
  return trials;
}

/** A mistake is caught by a new error or warning on the lines that it changed, or on the next. */
function tryChange(script: Analysis, change: Change, environment: Environment): Omit<Trial, 'mistake'> {
  const { file } = script.source.site;
  const text = script.source.text.slice(0, change.start) + change.text + script.source.text.slice(change.end);
  const files = overlay(environment.files, new Map([[file, text]]));
  const spoilt = analyse(wholeFile(file, text), { ...environment, files });

  const start = text.lastIndexOf('\n', change.start - 1) + 1;
  const changedLineEnd = lineEnd(text, change.start + change.text.length);
  const end = lineEnd(text, changedLineEnd + 1);
  const earlier = new Set(script.findings().map(({ message }) => message));
  const catches = ({ severity, message, at }: Finding): boolean =>
    severity !== 'info' && !earlier.has(message) && at.file === file && at.start <= end && at.end >= start;
  return { file, line: text.slice(start, changedLineEnd), caught: spoilt.findings().some(catches) };
}

function pick<T>(items: readonly T[], random: Random): T | undefined {
  return items.length > 0 ? items[random(items.length)] : undefined;
}
