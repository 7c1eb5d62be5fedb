import { relative, resolve } from 'node:path';
import { analyse } from '../../server/src/analysis/analyse';
import { planOf } from '../../server/src/analysis/plan';
import { applyEdits } from '../../server/src/edits/edits';
import { pinLaunch, translateLaunch } from '../../server/src/features/rewrite';
import { parseGoal } from '../../server/src/generate/pin/goal';
import { environmentOf, filesOf, ROOT } from './project';

/** Pins a project's first launch. Gives the `files` after it and the `notes`, or why it was `declined`. */
export function pinned(input, goal, choices = {}) {
  return rewritten(input, choices, (chosen) => pinLaunch(chosen, parseGoal(goal)));
}

export function translated(input, to, choices = {}) {
  return rewritten(input, choices, (chosen) => translateLaunch(chosen, to));
}

export function withEdits(input, edits) {
  const files = { ...filesOf(input) };
  for (const path of new Set(edits.map(({ span }) => span.file)))
    files[relative(ROOT, path)] = applyEdits(files[relative(ROOT, path)] ?? '', path, edits);
  return files;
}

function rewritten(input, choices, rewrite) {
  const environment = environmentOf(input, choices);
  const [script] = Object.keys(filesOf(input));
  const analysis = analyse(environment.files.read(resolve(ROOT, script)).source, environment);
  const { edits, notes, declined } = rewrite({ plan: planOf(analysis.variants[0]), analysis, environment });
  if (declined) return { declined };
  const files = withEdits(input, edits);
  return { files, notes, script: files[script].replace(/^#.*\n/gm, '').trimEnd() };
}
