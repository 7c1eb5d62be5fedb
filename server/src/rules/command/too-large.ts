import { LIMITS } from '../../text/limits';
import { counted } from '../../text/words';
import type { Rule } from '../rule';

export const tooLarge: Rule = {
  id: 'too-large',
  manual: {
    summary: 'The input is past one of Rankwise’s limits.',
    explanation: `A job may have ${counted(LIMITS.ranks, 'rank')}, and a script ${counted(LIMITS.scriptCharacters, 'character')}. What lies past a limit is not checked.`,
    bad: 'mpiexec -n 99999999 ./app',
    good: 'mpiexec -n 99 ./app',
    context: { mpi: 'mpich@5.0' },
  },
  *launch({ shape: { ranks }, faults }) {
    if (!ranks || ranks.value <= LIMITS.ranks || faults.some(({ severity }) => severity === 'error')) return;
    const message = `${counted(ranks.value, 'rank')} is past the limit of ${counted(LIMITS.ranks, 'rank')}, so their placement is not checked.`;
    yield { severity: 'warning', at: ranks.at, message };
  },
};
