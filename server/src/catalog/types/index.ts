import { ASCEND_GRAMMARS } from '../ascend/grammars';
import type { Grammar } from '../grammar';
import { HYDRA_GRAMMARS } from '../hydra/grammars';
import type { ParameterRecord, ValueType } from '../parameter';
import { BASIC_TYPES, describedValues } from './basic';

/** Everything that a record's `type` can name. */
export const VALUE_TYPES: ReadonlyMap<string, ValueType> = new Map(
  Object.entries({ ...BASIC_TYPES, ...HYDRA_GRAMMARS, ...ASCEND_GRAMMARS }),
);

export function grammarOf(record: ParameterRecord): Grammar {
  const type = VALUE_TYPES.get(record.type ?? 'text') ?? describedValues;
  return typeof type === 'function' ? type(record) : type;
}
