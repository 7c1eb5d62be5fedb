import { expect, test } from 'vitest';
import { hover } from '../../support/editor';

const OPEN_MPI = { mpi: 'openmpi@4.1' };

test.each([
  ['mpirun --bind-‸to core ./app', /\*\*`--bind-to/],
  ['mpirun --map-by ppr:2:so‸cket:PE=4 ./app', /2 ranks.*socket.*4/s],
  ['mpirun -x UCX_‸TLS=shm ./app', /\*\*`UCX_TLS`/],
  ['mpirun --mca p‸ml ucx ./app', /\*\*`pml`/],
  ['export UCG_PLANC_UCX_ALLREDUCE_ATTR=I:‸7', /k-nomial/i],
  ['P=socket\nmpirun --map-by $‸P ./app', /Here it is `socket`/],
  ['#SBATCH --no‸des=2\nsrun ./app', /\*\*`--nodes/],
  ['# rankwise: disable=not-ex‸ported\nmpirun ./app', /never exported/],
])('%j', (script, expected) => {
  expect(hover(script, OPEN_MPI)).toMatch(expected);
});

test('the launcher lists what a rank gets, and what lost', () => {
  const files = {
    'job.sh': '. ./site.sh\nmpi‸run -np 1 -x UCX_TLS=tcp ./app\n',
    'site.sh': 'export UCX_TLS=shm OMP_NUM_THREADS=1\n',
  };
  expect(hover(files, OPEN_MPI).split('\n')).toEqual(
    expect.arrayContaining([
      '- `UCX_TLS=tcp`: passed by an option (line 2)',
      '  - ~~`shm`~~ loses: exported (site.sh, line 1)',
      '- `OMP_NUM_THREADS=1`: exported (site.sh, line 1)',
    ]),
  );
});

test('a variable inside an array of options tells the value that it is part of', () => {
  const script = 'N=2\nOPTS=(--map-by "ppr:4:socket:PE=$‸N")\nmpirun "${OPTS[@]}" ./app';
  expect(hover(script, OPEN_MPI)).toContain('Here it is `ppr:4:socket:PE=2`');
});

test('a value stays text', () => {
  expect(hover("export UCX_NET_DEVICES='`[x](command:evil)'\nmpi‸run ./app", OPEN_MPI)).toContain(
    '`` UCX_NET_DEVICES=`[x](command:evil) ``',
  );
});

test.each(['ec‸ho mpirun', 'MY‸_NAME=1\nmpirun ./app', 'mpirun ./app --bind-‸to core'])('%j has none', (script) => {
  expect(hover(script, OPEN_MPI)).toBeUndefined();
});

test("the launcher's hover tells which settings the other hosts go without", () => {
  const text = hover('export UCX_TLS=rc OMP_NUM_THREADS=1\nmpi‸run -H a,b -x UCX_TLS ./app', OPEN_MPI);
  expect(text).toMatch(/OMP_NUM_THREADS=1.*only on the host that runs mpirun/);
  expect(text).not.toMatch(/UCX_TLS=rc.*only on/);
});
