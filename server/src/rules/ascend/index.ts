import type { Rule } from '../rule';

export const ASCEND_RULES: readonly Rule[] = [];
