import type { Rule } from '../rule';
import { appfileSyntax } from './appfile-syntax';
import { badPolicyParameter } from './bad-policy-parameter';
import { earlyReleaseRefusal } from './early-release-refusal';
import { forwardedUnset } from './forwarded-unset';
import { mcaAsVariable } from './mca-as-variable';
import { notForwarded } from './not-forwarded';
import { otherVersionParameter } from './other-version-parameter';
import { oversubscribedSlots } from './oversubscribed-slots';
import { paramsFileSyntax } from './params-file-syntax';
import { rankfileGap } from './rankfile-gap';
import { rankfileMisreadSlot } from './rankfile-misread-slot';
import { rankfileMissingCore } from './rankfile-missing-core';
import { rankfileOrder } from './rankfile-order';
import { rankfileOverlap } from './rankfile-overlap';
import { rankfileRepeat } from './rankfile-repeat';
import { rankfileSyntax } from './rankfile-syntax';
import { rankfileUnusedLines } from './rankfile-unused-lines';
import { variableAsMca } from './variable-as-mca';

export const OPEN_MPI_RULES: readonly Rule[] = [
  appfileSyntax,
  badPolicyParameter,
  earlyReleaseRefusal,
  forwardedUnset,
  mcaAsVariable,
  notForwarded,
  otherVersionParameter,
  oversubscribedSlots,
  paramsFileSyntax,
  rankfileGap,
  rankfileMisreadSlot,
  rankfileMissingCore,
  rankfileOrder,
  rankfileOverlap,
  rankfileRepeat,
  rankfileSyntax,
  rankfileUnusedLines,
  variableAsMca,
];
