import { whole } from '../../../text/tokens';
import type { Device } from '../../dialect';
import type { Grammar } from '../../grammar';
import type { ParameterRecord } from '../../parameter';
import { checkChoice, describedValues, fittedTo } from '../../types/basic';
import { alternatives } from '../../types/choices';
import { fix, problem, quoted } from '../../types/problems';
import { PRODUCTS } from '../products';
import { warning } from './items';

/** The modes that a product's parser lets through although the product lacks them. */
const PARSED_ONLY: Readonly<Record<Device, readonly string[]>> = {
  a2: ['AICPU_CacheDisable'],
  a3: ['HOST', 'HOST_TS'],
};

export function expansionMode(record: ParameterRecord): Grammar {
  return {
    ...describedValues(record),
    check(text, context) {
      const item = whole(text);
      const fitted = fittedTo(context, record);
      if (!context.device || !PARSED_ONLY[context.device].includes(text)) return checkChoice(item, fitted);
      const wording = {
        offence: `${PRODUCTS[context.device].title} does not support ${quoted(text)}`,
        remedy: `Write ${alternatives(Object.keys(fitted.values ?? {}))}`,
        fixes: [fix(item, 'AI_CPU')],
      };
      return [problem(item, warning('HCCL starts, but not in that mode'), wording)];
    },
  };
}
