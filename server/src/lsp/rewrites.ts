import type { Plan } from '../analysis/plan';
import { pinLaunch, translateLaunch, type Chosen, type Rewritten } from '../features/rewrite';
import type { Subject } from '../features/subject';
import { parseGoal } from '../generate/pin/goal';
import type { Requests, Rewrite } from '../protocol';
import { orElse } from '../text/input-error';
import { toLocation } from './convert';
import type { Workspace } from './workspace';

type Found = { readonly subject: Subject; readonly plan: Plan } | undefined;

export function answerPin(
  workspace: Workspace,
  found: Found,
  { goal = '', cpus }: Requests['rankwise/pin'][0],
): Rewrite {
  const text = cpus ? `cpus=${cpus.map((list) => list.join(',')).join(':')}` : goal;
  return answer(workspace, found, 'Pin', (chosen) => pinLaunch(chosen, parseGoal(text)));
}

export function answerTranslate(
  workspace: Workspace,
  found: Found,
  { to }: Requests['rankwise/translate'][0],
): Rewrite {
  return answer(workspace, found, 'Translate', (chosen) => translateLaunch(chosen, to));
}

function answer(workspace: Workspace, found: Found, action: string, rewrite: (chosen: Chosen) => Rewritten): Rewrite {
  const entry = found && workspace.open.get(found.subject.analysis.source.site.file);
  let problem = 'There is no launch here.';
  const outcome =
    entry &&
    orElse(
      () =>
        rewrite({ plan: found.plan, analysis: found.subject.analysis, environment: workspace.environmentOf(entry) }),
      (message) => (problem = message),
    );
  if (!outcome) return { title: action, declined: problem, notes: [] };
  const { title } = outcome;
  if (outcome.declined !== undefined) return { title, declined: outcome.declined, notes: [] };
  const { edits, notes } = outcome;
  if (edits.length === 0) return { title, declined: 'The launch is already written that way.', notes };
  const changes = edits
    .filter(({ createsFile }) => !createsFile)
    .map(({ span, text }) => ({ ...toLocation(workspace, span), newText: text }));
  const newFiles = edits
    .filter(({ createsFile }) => createsFile)
    .map(({ span, text }) => ({ uri: workspace.uriOf(span.file), text }));
  return { title, edit: { changes, newFiles }, notes };
}
