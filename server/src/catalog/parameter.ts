import type { Grammar } from './grammar';

/** An environment variable or an MCA parameter. */
export interface Parameter {
  /** As an environment variable, so an MCA parameter's has its `OMPI_MCA_`, `PRTE_MCA_` or `PMIX_MCA_` prefix. */
  readonly name: string;
  readonly library: string;
  readonly description?: string;
  readonly default?: string;
  readonly source?: string;
  readonly grammar: Grammar;
}
