import type { Rule } from '../rule';
import { btlWithoutSelf } from './btl-without-self';
import { consistencyOverridesAlgorithm } from './consistency-overrides-algorithm';
import { degreeAboveJobSize } from './degree-above-job-size';
import { disabledCollective } from './disabled-collective';
import { hcollSwitchedOff } from './hcoll-switched-off';
import { includeWithExclude } from './include-with-exclude';
import { minimumAboveMaximum } from './minimum-above-maximum';
import { mvapichBindingIgnored } from './mvapich-binding-ignored';
import { oldNameDropped } from './old-name-dropped';
import { rivalThreadAffinity } from './rival-thread-affinity';
import { sharedMemoryAcrossHosts } from './shared-memory-across-hosts';
import { transportMissingPartner } from './transport-missing-partner';
import { transportWithoutDevice } from './transport-without-device';
import { tunedAlgorithmIgnored } from './tuned-algorithm-ignored';
import { ucgSwitchedOff } from './ucg-switched-off';
import { unmetPrecondition } from './unmet-precondition';
import { unreadKnob } from './unread-knob';

export const TUNING_RULES: readonly Rule[] = [
  ucgSwitchedOff,
  disabledCollective,
  unmetPrecondition,
  consistencyOverridesAlgorithm,
  unreadKnob,
  minimumAboveMaximum,
  oldNameDropped,
  degreeAboveJobSize,
  sharedMemoryAcrossHosts,
  transportWithoutDevice,
  transportMissingPartner,
  btlWithoutSelf,
  includeWithExclude,
  tunedAlgorithmIgnored,
  hcollSwitchedOff,
  rivalThreadAffinity,
  mvapichBindingIgnored,
];
