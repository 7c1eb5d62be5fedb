import type { Rule } from '../rule';
import { cpusPerTaskInheritance } from './cpus-per-task-inheritance';
import { directiveSyntax } from './directive-syntax';
import { exportWithoutAll } from './export-without-all';
import { jobShape } from './job-shape';
import { lateDirective } from './late-directive';
import { manifestSyntax } from './manifest-syntax';
import { sbatchShebang } from './sbatch-shebang';
import { srunMpiType } from './srun-mpi-type';
import { srunWrapsMpirun } from './srun-wraps-mpirun';
import { stepExceedsJob } from './step-exceeds-job';
import { unrequestedResources } from './unrequested-resources';
import { unsetSlurmVariable } from './unset-slurm-variable';
import { variableInDirective } from './variable-in-directive';

export const SLURM_RULES: readonly Rule[] = [
  cpusPerTaskInheritance,
  directiveSyntax,
  exportWithoutAll,
  jobShape,
  lateDirective,
  manifestSyntax,
  sbatchShebang,
  srunMpiType,
  srunWrapsMpirun,
  stepExceedsJob,
  unrequestedResources,
  unsetSlurmVariable,
  variableInDirective,
];
