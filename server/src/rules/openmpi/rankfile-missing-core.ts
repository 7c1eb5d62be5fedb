import { missingCores } from '../../placement/openmpi/rankfile-cores';
import type { Rule } from '../rule';
import { rankfileCheck } from './rankfile-check';

export const rankfileMissingCore: Rule = {
  id: 'rankfile-missing-core',
  manual: {
    summary: 'A rankfile names a core or a socket that the host lacks.',
    explanation:
      'Numbers start at 0, and count cores as hwloc does, not CPUs as the kernel does. After `SOCKET:` they start again in each socket. The rule needs a topology.',
    bad: { rankfile: 'rank 0=node01 slot=24\n' },
    good: { rankfile: 'rank 0=node01 slot=23\n' },
    context: { topology: 'xeon-2x12' },
  },
  file: rankfileCheck(missingCores),
};
