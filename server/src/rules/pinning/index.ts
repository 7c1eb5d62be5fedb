import type { Rule } from '../rule';

export const PINNING_RULES: readonly Rule[] = [];
