import type { ValueType } from '../parameter';
import { MPICH_BINDING, MPICH_MAPPING } from './mpich-binding';
import { AFFINITY_LIST, PIN_DOMAIN } from './pin-domain';
import { EXCLUDE_LIST, PROCESSOR_LIST } from './processor-list';

export const HYDRA_GRAMMARS: Readonly<Record<string, ValueType>> = {
  'intel-pin-domain': PIN_DOMAIN,
  'intel-affinity-list': AFFINITY_LIST,
  'intel-processor-list': PROCESSOR_LIST,
  'intel-exclude-list': EXCLUDE_LIST,
  'mpich-binding': (record) => (record.name === 'HYDRA_MAPPING' ? MPICH_MAPPING : MPICH_BINDING),
};
