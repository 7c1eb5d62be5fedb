import { whole } from '../../../text/tokens';
import type { Grammar } from '../../grammar';
import type { ParameterRecord } from '../../parameter';
import { checkedBy } from '../../types/basic';
import { problem, quoted } from '../../types/problems';
import { refused } from './items';

const LONGEST_POD_NAME = 128;

export const RANK_TABLE_PATH: Grammar = {
  check(text) {
    if (text === '' || text.endsWith('.json')) return [];
    const outcome = { severity: 'error', consequence: 'HCCL refuses a rank table of any other name (EI0004)' } as const;
    return [
      problem(whole(text), outcome, {
        offence: `${quoted(text)} does not end in \`.json\``,
        remedy: 'Rename the file',
      }),
    ];
  },
};

export function requiredPath(record: ParameterRecord): Grammar {
  return checkedBy(record, (item) =>
    item.text === ''
      ? [refused(item, 'An empty value is not the same as none', 'Give a path, or unset the variable')]
      : [],
  );
}

export function podName(record: ParameterRecord): Grammar {
  return checkedBy(record, (item) =>
    item.text.length > LONGEST_POD_NAME
      ? [refused(item, `The name has ${item.text.length} characters`, `Keep it under ${LONGEST_POD_NAME}`)]
      : [],
  );
}
