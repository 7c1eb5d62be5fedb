import type { Plan } from '../analysis/plan';
import { plansNear } from '../features/map';
import type { Subject } from '../features/subject';
import type { LaunchRef } from '../protocol';
import type { Workspace } from './workspace';

/** The prediction that a client refers to, among those of its command. */
export function findPlan(
  workspace: Workspace,
  { uri, line, variant = 0 }: LaunchRef,
): { subject: Subject; plans: readonly Plan[]; plan: Plan } | undefined {
  const subject = workspace.subjectOf(uri);
  const plans = subject ? plansNear(subject, workspace.offsetOf(subject, { line, character: Infinity })) : [];
  const plan = plans[variant] ?? plans[0];
  return subject && plan && { subject, plans, plan };
}
