import { allows } from '../../launch/openmpi/components';
import type { Rule } from '../rule';
import { pointingAt, spelled } from '../settings';
import { allowing, forcedLayer, selectionOf } from './components';

export const btlWithoutSelf: Rule = {
  id: 'btl-without-self',
  manual: {
    summary: 'The `btl` list leaves out `self`.',
    explanation:
      'Under the `ob1` layer the job then fails as soon as a rank sends to itself. It is a warning with ' +
      '`--mca pml ob1`, advice when Open MPI chooses the layer, and nothing under another layer.',
    bad: 'mpirun -np 2 --mca pml ob1 --mca btl tcp ./app\n',
    good: 'mpirun -np 2 --mca pml ob1 --mca btl tcp,self ./app\n',
    context: { mpi: 'openmpi@4.1' },
  },
  *settings(settings, scope) {
    const btls = selectionOf('btl', settings, scope);
    if (!btls || allows(btls, 'self')) return;
    const layer = settings.get('OMPI_MCA_pml');
    if (layer && forcedLayer(settings, scope) !== 'ob1') return;
    const condition = layer ? '' : 'if Open MPI chooses the `ob1` layer, ';
    yield {
      severity: layer ? 'warning' : 'info',
      at: btls.setting.span,
      message: `${spelled(btls.setting)} leaves out \`self\`, so ${condition}the job fails when a rank sends to itself. Allow \`self\`.`,
      related: layer && [pointingAt(layer)],
      repairs: allowing(btls, 'self'),
    };
  },
};
