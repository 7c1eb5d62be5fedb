import { applyEdits, editsFor } from '../../server/src/edits/edits';
import { launchRewrites } from '../../server/src/features/launch-rewrites';
import { analyseProject } from './project';

/** The script after an action on its first launch, or undefined if the action is not offered. */
export function retuned(action: 'reproducible' | 'recordTraffic', input, choices = {}): string | undefined {
  const { source, variants, contexts } = analyseProject(input, choices);
  const rewrite = launchRewrites(variants[0]).find(({ kind }) => kind === `refactor.rewrite.${action}`);
  const edits = rewrite && editsFor(rewrite.repair.intents, contexts.initial.files);
  return edits && applyEdits(source.text, source.site.file, edits);
}
