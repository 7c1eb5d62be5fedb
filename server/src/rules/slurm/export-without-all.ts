import { exportsAll } from '../../catalog/slurm/keywords';
import { isSrunLaunch } from '../../launch/slurm/srun';
import { slice, UNKNOWN } from '../../text/value';
import type { Rule } from '../rule';
import { batchScript } from './examples';

export const exportWithoutAll: Rule = {
  id: 'export-without-all',
  manual: {
    summary: '`srun --export` lists variables without `ALL`.',
    explanation:
      "Unlike mpirun's `-x`, the list replaces the environment: the tasks lose the script's exports, the loaded modules and even `HOME`. `--export=NONE` plainly means that, and is left alone.",
    bad: batchScript(['--ntasks=4'], 'srun --export=OMP_NUM_THREADS=1 ./app'),
    good: batchScript(['--ntasks=4'], 'srun --export=ALL,OMP_NUM_THREADS=1 ./app'),
  },
  *launch(launch) {
    const request = isSrunLaunch(launch) ? launch.step.requests.get('export') : undefined;
    const list = request?.value;
    if (!list?.text || exportsAll(list.text) || /^(?:none|nil)$/i.test(list.text)) return;
    if (list.text.split(',').some((item) => item.startsWith(UNKNOWN))) return;
    const target = slice(list, 0, 1);
    yield {
      severity: 'info',
      at: request?.at ?? list.site,
      message:
        'Without `ALL`, the tasks get only the variables listed here, and lose all others. Put `ALL,` first to keep them.',
      repairs: [{ title: 'Add ALL', safe: false, intents: [{ kind: 'replace', target, text: `ALL,${target.text}` }] }],
    };
  },
};
