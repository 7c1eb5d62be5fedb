import type { Rule } from '../rule';

export const HYDRA_RULES: readonly Rule[] = [];
