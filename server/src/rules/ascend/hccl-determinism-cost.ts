import { spanOf } from '../../text/value';
import type { Rule } from '../rule';
import { pointingAt, removalOf, spelled } from '../settings';
import { trainingWith } from './examples';
import { onAscend } from './job';
import { changing } from './wording';

export const hcclDeterminismCost: Rule = {
  id: 'hccl-determinism-cost',
  manual: {
    summary: '`HCCL_DETERMINISTIC` changes nothing here, or costs more than may be meant.',
    explanation:
      'A3 is deterministic anyway in its default AI_CPU mode. Both modes slow a benchmark. On A2, the vendor advises ' +
      'against choosing the algorithm in strict mode. All of these are advice.',
    bad: trainingWith('HCCL_DETERMINISTIC=true', 'HCCL_OP_EXPANSION_MODE=AI_CPU'),
    good: trainingWith('HCCL_OP_EXPANSION_MODE=AI_CPU'),
    context: { device: 'a3' },
  },
  settings: onAscend(function* (job) {
    const mode = job.having('HCCL_DETERMINISTIC', 'true', 'strict');
    if (!mode) return;
    const isStrict = job.having('HCCL_DETERMINISTIC', 'strict') !== undefined;
    const aiCpu = job.having('HCCL_OP_EXPANSION_MODE', 'AI_CPU');
    const test = job.hcclTest();
    if (!isStrict && job.device === 'a3' && (aiCpu || job.settings.isUnset('HCCL_OP_EXPANSION_MODE'))) {
      yield {
        severity: 'info',
        at: mode.span,
        message: `A3 is already deterministic in AI_CPU mode, so ${spelled(mode)} changes nothing. It matters only under AIV.`,
        related: aiCpu && [pointingAt(aiCpu)],
        repairs: removalOf(mode),
      };
    } else if (test) {
      yield {
        severity: 'info',
        at: mode.span,
        message: `${spelled(mode)} slows reductions${isStrict ? ', even more than `true`' : ''}, so this benchmark will not show the best bandwidth. Turn it off unless that cost is what you measure.`,
        related: [{ at: spanOf(test.program), message: 'The benchmark.' }],
        repairs: [changing(mode, 'false')],
      };
    }
    const algorithm = job.given('HCCL_ALGO');
    if (isStrict && algorithm && job.device === 'a2') {
      yield {
        severity: 'info',
        at: algorithm.span,
        message:
          'On A2, the vendor advises against `HCCL_ALGO` in strict mode, which needs its own algorithms. Leave the choice to HCCL.',
        related: [pointingAt(mode)],
        repairs: [...removalOf(algorithm), changing(mode, 'true')],
      };
    }
  }),
};
