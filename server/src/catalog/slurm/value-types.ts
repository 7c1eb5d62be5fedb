import type { Grammar } from '../grammar';
import { CPU_BIND } from './cpu-bind';
import { DISTRIBUTION } from './distribution';
import { EXPORT, HINT, MPI_TYPE } from './keywords';

/** The variables that stand in for options of srun. */
export const SLURM_TYPES = {
  'slurm-cpu-bind': unchecked(CPU_BIND),
  'slurm-distribution': unchecked(DISTRIBUTION),
  'slurm-export': unchecked(EXPORT),
  'slurm-hint': unchecked(HINT),
  'slurm-mpi': unchecked(MPI_TYPE),
};

/** The value is judged at the srun that reads it, since an option there overrides it. */
function unchecked(grammar: Grammar): Grammar {
  return { ...grammar, check: undefined };
}
