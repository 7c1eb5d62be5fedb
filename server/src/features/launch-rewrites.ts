import type { Variant } from '../analysis/analysis';
import type { Repair } from '../text/report';

export interface LaunchRewrite {
  /** An LSP code action kind. */
  readonly kind: string;
  readonly repair: Repair;
}

/** The actions that a launch offers whether or not anything is wrong with it. */
export const launchRewrites: (variant: Variant) => LaunchRewrite[] = () => [];
