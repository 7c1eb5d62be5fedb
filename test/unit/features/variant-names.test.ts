import { expect, test } from 'vitest';
import { plansOf } from '../../../server/src/analysis/plan';
import { variantNames } from '../../../server/src/features/variant-names';
import { analyseProject } from '../../support/project';

const namesIn = (script: string, mpi: string | undefined) =>
  variantNames(plansOf(analyseProject(script, { mpi, topology: 'xeon-2x12' })));

test('a variant is named by the option, setting or launcher that sets it apart', () => {
  expect(namesIn('for n in 2 4; do mpirun -np $n --bind-to core ./app; done\n', 'openmpi@4.1')).toEqual([
    '1 of 2: -np 2',
    '2 of 2: -np 4',
  ]);
  expect(namesIn('for d in core socket; do I_MPI_PIN_DOMAIN=$d mpirun -n 2 ./app; done\n', 'intelmpi')).toEqual([
    '1 of 2: I_MPI_PIN_DOMAIN=core',
    '2 of 2: I_MPI_PIN_DOMAIN=socket',
  ]);
  expect(namesIn('mpirun -n 4 -ppn 4 ./app\n', undefined).join()).toMatch(/: MPICH.*: Intel MPI|: Intel MPI.*: MPICH/);
});
