import type { Connection } from 'vscode-languageserver/node';
import type { Environment } from '../analysis/contexts';
import type { Dialect } from '../catalog/dialect';
import { readLocalTopology } from '../io/local-topology';
import { lazy } from '../text/collections';
import { InputError } from '../text/input-error';
import type { Topology } from '../topology/topology';

type Lent = Pick<Environment, 'localTopology' | 'extras' | 'onRuleFailure'>;

/** What the editing machine lends to previews. */
export function thisMachine(connection: Connection, previewDialect: () => Dialect | undefined): () => Lent {
  const localTopology = lazy(() => readLocalTopology());
  const previewTopology = lazy((): Topology | undefined => {
    try {
      return localTopology();
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  });
  return () => ({
    localTopology,
    extras: { previewTopology: previewTopology(), previewDialect: previewDialect() },
    onRuleFailure(rule, error) {
      connection.console.error(
        `The rule ${rule} failed: ${error instanceof Error ? (error.stack ?? '') : String(error)}`,
      );
    },
  });
}
