import type { Target } from '../target';
import { ANALYSIS } from './analysis';
import { EDITOR } from './editor';
import { READERS } from './readers';
import { REWRITES } from './rewrites';
import { TYPING } from './typing';
import { VALUES } from './values';

export const TARGETS: readonly Target[] = [VALUES, ...READERS, ANALYSIS, EDITOR, REWRITES, TYPING];
