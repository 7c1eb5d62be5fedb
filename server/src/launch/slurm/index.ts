import type { Launcher } from '../launch';

export const SLURM_LAUNCHERS: readonly Launcher[] = [];
