import { lazy } from '../../text/collections';
import { DIALECTS, type Dialect } from '../dialect';
import { withoutDashes } from '../option';
import loadForeignOptions from './foreign-options.yaml';
import { findHydraOption, INTEL_MPI, MPICH } from './options';

/** Another launcher's option, and how a Hydra launcher says the same. */
export interface ForeignOption {
  readonly owner: string;
  readonly values?: number;
  readonly rename?: string;
  readonly words?: readonly string[];
  /** The repair keeps the author's meaning. */
  readonly safe?: boolean;
  readonly advice?: string;
}

/** For an option that the dialect lacks. */
export function findForeignOption(written: string, dialect: Dialect): ForeignOption | undefined {
  const listed = foreignOptions().get(withoutDashes(written));
  if (listed) return listed;
  const sibling = dialect === MPICH ? INTEL_MPI : MPICH;
  const spec = findHydraOption(written, sibling);
  const isSpeltAlike = spec?.spellings.includes(`-${withoutDashes(written)}`);
  return spec && isSpeltAlike ? { owner: DIALECTS[sibling].title, values: spec.values.length } : undefined;
}

type ForeignRecord = Omit<ForeignOption, 'owner'> & { readonly names: readonly string[] };

const foreignOptions = lazy(() => {
  const owners = Object.entries(loadForeignOptions() as Record<string, ForeignRecord[]>);
  return new Map<string, ForeignOption>(
    owners.flatMap(([owner, records]) =>
      records.flatMap(({ names, ...option }) => names.map((name) => [name, { owner, ...option }] as const)),
    ),
  );
});
