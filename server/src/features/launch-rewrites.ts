import type { Variant } from '../analysis/analysis';
import { recordTraffic } from '../generate/record-traffic';
import { makeReproducible } from '../generate/reproducible';
import type { Repair } from '../text/report';

export interface LaunchRewrite {
  /** An LSP code action kind. */
  readonly kind: string;
  readonly repair: Repair;
}

const REWRITES = [
  { kind: 'refactor.rewrite.reproducible', title: 'Make reductions reproducible', rewrite: makeReproducible },
  { kind: 'refactor.rewrite.recordTraffic', title: 'Record the traffic between ranks', rewrite: recordTraffic },
];

/** The actions that a launch offers whether or not anything is wrong with it. */
export function launchRewrites({ launches, context }: Variant): LaunchRewrite[] {
  return REWRITES.flatMap(({ kind, title, rewrite }) => {
    const result = rewrite(launches, context);
    return result.declined === undefined ? [{ kind, repair: { title, safe: false, intents: result.intents } }] : [];
  });
}
