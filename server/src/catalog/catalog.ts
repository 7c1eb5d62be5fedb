import type { Parameter } from './parameter';

export interface Catalog {
  find(name: string): Parameter | undefined;
  all(): readonly Parameter[];
  /** Whether a variable may matter to a library or a launcher. It is asked of every name in a script, so it is cheap. */
  concerns(name: string): boolean;
}

/** The built-in parameters, and the user's own records from `rankwise.yaml`. */
export function createCatalog(own: readonly Parameter[] = []): Catalog {
  return {
    find: (name) => own.find((parameter) => parameter.name === name),
    all: () => own,
    concerns: (name) => /^(UC[XG]|OMPI|PRTE|PMIX|I_MPI|HYDRA|G?OMP|KMP|HCCL|ASCEND|SLURM|SRUN|FI|MV2|RANK)_/.test(name),
  };
}
