import type { Rule } from '../rule';
import { batchScript } from './examples';

export const directiveSyntax: Rule = {
  id: 'directive-syntax',
  manual: {
    summary: 'An `#SBATCH` line holds text that is not an option.',
    explanation:
      'sbatch reads every word of a directive as an argument, and refuses the script if one is left over. The usual causes are a remark without its own `#`, a value with an unquoted blank, blanks around `=`, and dashes or spaces pasted from a web page.',
    bad: batchScript(['--ntasks=4 (ranks)'], 'srun ./app'),
    good: batchScript(['--ntasks=4 # ranks'], 'srun ./app'),
  },
};
