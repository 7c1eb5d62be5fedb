import { holdTogether } from '../hydra/conflicts';
import type { Rule } from '../rule';
import { allowing } from './components';
import { cancelled } from './conflicts';
import { ucgExclusion, ucgSettings } from './ucg-choices';

export const ucgSwitchedOff: Rule = {
  id: 'ucg-switched-off',
  manual: {
    summary: "Hyper MPI's collectives are tuned while the `coll` list leaves them out.",
    explanation: "Open MPI's own collectives run instead, and nothing reads UCG's settings.",
    bad: 'mpirun -np 4 --mca coll ^ucg -x UCG_PLANC_UCX_BCAST_ATTR=I:4 ./app\n',
    good: 'mpirun -np 4 -x UCG_PLANC_UCX_BCAST_ATTR=I:4 ./app\n',
    context: { mpi: 'hypermpi@1.3' },
  },
  settings(settings, scope) {
    const exclusion = ucgExclusion(settings, scope);
    if (!exclusion) return [];
    return ucgSettings(settings, scope)
      .filter((setting) => holdTogether(setting, exclusion.setting))
      .map((setting) => cancelled(setting, exclusion.setting, 'turns UCG off', allowing(exclusion, 'ucg')));
  },
};
