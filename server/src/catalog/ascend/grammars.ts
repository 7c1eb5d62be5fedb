import type { ValueType } from '../parameter';

export const ASCEND_GRAMMARS: Readonly<Record<string, ValueType>> = {};
