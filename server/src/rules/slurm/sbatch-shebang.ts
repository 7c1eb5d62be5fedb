import type { Rule } from '../rule';
import { batchScript } from './examples';

export const sbatchShebang: Rule = {
  id: 'sbatch-shebang',
  manual: {
    summary: 'A batch script does not start with `#!`.',
    explanation:
      'sbatch refuses a script unless its first two characters are `#!`. Blank space before them is an error. A file with no `#!` line at all gets only advice, since it may be a fragment.',
    bad: { 'job.sh': `\n${batchScript(['--nodes=1'], 'srun ./app')}` },
    good: batchScript(['--nodes=1'], 'srun ./app'),
  },
};
