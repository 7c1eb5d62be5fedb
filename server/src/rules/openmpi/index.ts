import type { Rule } from '../rule';

export const OPEN_MPI_RULES: readonly Rule[] = [];
