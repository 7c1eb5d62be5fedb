import type { ValueType } from '../parameter';
import { BASIC_TYPES } from '../types/basic';
import { MPICH_BINDING, MPICH_MAPPING } from './mpich-binding';
import { underMpich } from './mpich-types';
import { AFFINITY_LIST, PIN_DOMAIN } from './pin-domain';
import { EXCLUDE_LIST, PROCESSOR_LIST } from './processor-list';

export const HYDRA_GRAMMARS: Readonly<Record<string, ValueType>> = {
  'intel-pin-domain': PIN_DOMAIN,
  'intel-affinity-list': AFFINITY_LIST,
  'intel-processor-list': PROCESSOR_LIST,
  'intel-exclude-list': EXCLUDE_LIST,
  'mpich-binding': (record) => (record.name === 'HYDRA_MAPPING' ? MPICH_MAPPING : MPICH_BINDING),
  'mpich-enum': underMpich(BASIC_TYPES.enum),
  'mpich-integer': underMpich(BASIC_TYPES.integer),
};
