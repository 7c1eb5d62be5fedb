import type { Rule } from '../rule';

export const PARAMETER_RULES: readonly Rule[] = [];
