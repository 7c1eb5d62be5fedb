import type { Rule } from '../rule';

export const SLURM_RULES: readonly Rule[] = [];
