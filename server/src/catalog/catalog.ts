import { lazy, uniqueBy } from '../text/collections';
import type { Parameter, ParameterRecord } from './parameter';
import { BUILT_IN_SHELVES, shelf } from './shelves';

export interface Catalog {
  find(name: string): Parameter | undefined;
  all(): readonly Parameter[];
  /** Whether a variable may matter to a library or a launcher. It is asked of every name in a script, so it is cheap. */
  concerns(name: string): boolean;
}

const WATCHED_PREFIX =
  /^(UC[XGC]|OMPI|OPAL|PRTE|PMIX?|HCOLL|SHARP|I_MPI|HYDRA|MPIEXEC|MPIR|MPICH|MV2|FI|G?OMP|KMP|MKL|HCCL|ASCEND|SLURM|SRUN|SBATCH|NCCL|CUDA)_/;

/** The built-in parameters, and the user's own records from `rankwise.yaml`, which win over them. */
export function createCatalog(own: readonly ParameterRecord[] = []): Catalog {
  const shelves = [shelf([''], () => own), ...BUILT_IN_SHELVES];

  function find(name: string): Parameter | undefined {
    for (const { prefixes, parameters } of shelves) {
      const parameter = prefixes.some((prefix) => name.startsWith(prefix)) && parameters().get(name);
      if (parameter) return parameter;
    }
    return undefined;
  }

  const everything = (): Parameter[] => shelves.flatMap(({ parameters }) => [...parameters().values()]);
  return {
    find,
    all: lazy(() => uniqueBy(everything(), ({ name }) => name)),
    concerns: (name) => WATCHED_PREFIX.test(name) || find(name) !== undefined,
  };
}
