import { misreadSlots } from '../../placement/openmpi/rankfile-cores';
import type { Rule } from '../rule';
import { rankfileCheck } from './rankfile-check';

export const rankfileMisreadSlot: Rule = {
  id: 'rankfile-misread-slot',
  manual: {
    summary: 'Open MPI reads a slot text as other cores than it seems to name.',
    explanation:
      '4.1 and 5.0 split `0:1,3` and `0:1,1:0-2` differently, a falling range is empty, and a word counts as 0. Both read `0:1;1:0-2` as it is meant.',
    bad: { rankfile: 'rank 0=node01 slot=0:1,1:0-2\n' },
    good: { rankfile: 'rank 0=node01 slot=0:1;1:0-2\n' },
    context: { mpi: 'openmpi@5.0' },
  },
  file: rankfileCheck(misreadSlots),
};
