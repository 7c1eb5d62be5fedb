import type { ValueType } from '../parameter';

export const HYDRA_GRAMMARS: Readonly<Record<string, ValueType>> = {};
