import type { Rule } from '../rule';
import { batchScript } from './examples';

export const variableInDirective: Rule = {
  id: 'variable-in-directive',
  manual: {
    summary: 'An `#SBATCH` line uses a shell variable, which is never expanded.',
    explanation:
      'To the shell a directive is a comment, so sbatch sees the dollar sign itself. That is an error where it needs a number, and advice in free text such as a job name. In `sbatch <<EOF` the outer shell does expand variables, and the rule stays quiet. The variable counts as a placeholder in a file named as a template, such as `job.tmpl`, and in a header with other blanks to fill in, or with three variables that the script never sets.',
    bad: batchScript(['--ntasks=$NP'], 'srun ./app'),
    good: batchScript(['--ntasks=4'], 'srun ./app'),
  },
};
