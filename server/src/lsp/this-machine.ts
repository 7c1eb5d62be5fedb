import type { Environment } from '../analysis/contexts';
import type { Dialect } from '../catalog/dialect';
import { readLocalTopology } from '../io/local-topology';
import { lazy } from '../text/collections';
import { orElse } from '../text/input-error';

type Lent = Pick<Environment, 'localTopology' | 'extras' | 'onRuleFailure'>;

/** What the editing machine lends to previews. */
export function thisMachine(
  log: { readonly console: Pick<Console, 'error'> },
  previewDialect: () => Dialect | undefined,
): () => Lent {
  const localTopology = lazy(() => readLocalTopology());
  const previewTopology = lazy(() => orElse(localTopology));
  return () => ({
    localTopology,
    extras: { previewTopology: previewTopology(), previewDialect: previewDialect() },
    onRuleFailure(rule, error) {
      log.console.error(`The rule ${rule} failed: ${error instanceof Error ? (error.stack ?? '') : String(error)}`);
    },
  });
}
