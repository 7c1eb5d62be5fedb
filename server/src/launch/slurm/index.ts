import type { Launcher } from '../launch';
import { SRUN } from './srun';

export const SLURM_LAUNCHERS: readonly Launcher[] = [SRUN];
