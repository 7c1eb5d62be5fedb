import type { Rule } from '../rule';
import { batchScript } from './examples';

export const jobShape: Rule = {
  id: 'job-shape',
  manual: {
    summary: 'The header asks for a job that no nodes can hold.',
    explanation:
      'sbatch refuses more tasks than `--nodes` × `--ntasks-per-node`, and more CPUs on a node than it has. The latter is checked only when a topology is given, and never with `--overcommit`. More names in `--nodelist` than `--nodes` is advice: only releases before 23.02 refuse it.',
    bad: batchScript(['--nodes=2', '--ntasks-per-node=4', '--ntasks=16'], 'srun ./app'),
    good: batchScript(['--nodes=2', '--ntasks-per-node=4', '--ntasks=8'], 'srun ./app'),
  },
};
