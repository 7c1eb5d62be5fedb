import { expect, test } from 'vitest';
import { accept, complete } from '../../support/editor';

const OPEN_MPI = { mpi: 'openmpi@4.1' };

test.each([
  ['mpirun --map-‸', '--map-by', 'mpirun --map-by'],
  ['mpirun -np 2 --‸ ./app', '--bind-to', 'mpirun -np 2 --bind-to ./app'],
  ['mpirun -np 2 -‸', '--bind-to', 'mpirun -np 2 --bind-to'],
  ['mpirun -np 2 \\\n  ‸', '--bind-to', '  --bind-to'],
  ['mpirun --bind-to ‸', 'core', 'mpirun --bind-to core'],
  ['mpirun --bind-to ‸ ./app', 'core', 'mpirun --bind-to core ./app'],
  ['mpirun --bind-to so‸ ./app', 'socket', 'mpirun --bind-to socket ./app'],
  ['mpirun --map-by "ppr:2:‸', 'socket', 'mpirun --map-by "ppr:2:socket'],
  ['mpirun -x UCX_T‸ ./app', 'UCX_TLS', 'mpirun -x UCX_TLS ./app'],
  ['mpirun -x ‸', 'UCX_TLS', 'mpirun -x UCX_TLS'],
  ['mpirun -x UCX_TLS=shm,‸ ./app', 'rc_x', 'mpirun -x UCX_TLS=shm,rc_x ./app'],
  ['mpirun --mca btl_tcp_if_i‸', 'btl_tcp_if_include', 'mpirun --mca btl_tcp_if_include'],
  ['mpirun --mca pml ‸', 'ob1', 'mpirun --mca pml ob1'],
  ['OPTS="--bind-to co‸"\nmpirun $OPTS ./app', 'core', 'OPTS="--bind-to core"'],
  ['export OMP_PL‸', 'OMP_PLACES', 'export OMP_PLACES'],
  ['export OMP_PL‸=cores', 'OMP_PLACES', 'export OMP_PLACES=cores'],
  ['export OMP_PLACES=‸', 'cores', 'export OMP_PLACES=cores'],
  ['export OMP_PLACES="‸"', 'cores', 'export OMP_PLACES="cores"'],
  ['run() {\n  mpirun --bind-to ‸\n}', 'core', '  mpirun --bind-to core'],
  ['#SBATCH --ntasks-per-n‸', '--ntasks-per-node', '#SBATCH --ntasks-per-node'],
  ['#SBATCH ‸', '--nodes', '#SBATCH --nodes'],
  ['srun --cpu-bind=‸', 'cores', 'srun --cpu-bind=cores'],
  ['# rankwise: mpi=‸', 'mpich@5.0', '# rankwise: mpi=mpich@5.0'],
  ['# rankwise: disable=bad-value,‸', 'not-exported', '# rankwise: disable=bad-value,not-exported'],
])('%j completes with %s', (script, label, line) => {
  expect(complete(script, OPEN_MPI)).toContain(label);
  expect(accept(script, label, OPEN_MPI)).toBe(line);
});

test('an env file offers names on an empty line', () => {
  expect(complete({ 'job.env': 'HCCL_BUFFSIZE=200\n‸\n' })).toContain('HCCL_DETERMINISTIC');
});

test('a file option offers the files beside the script', () => {
  expect(complete({ 'job.sh': 'mpirun --hostfile ‸', 'my.hosts': '' }, OPEN_MPI)).toContain('my.hosts');
});

test('only the stated launcher’s options are offered', () => {
  expect(complete('mpirun -‸', { mpi: 'mpich@5.0' })).not.toContain('--oversubscribe');
});

test.each([
  'mpirun -np 2 ./app -‸',
  'mpirun -np 2 ./app ‸',
  'ls -‸',
  'echo UCX_‸',
  'export ‸',
  'ec‸',
  'mpirun ./app | grep -‸',
])('%j gets nothing', (script) => {
  expect(complete(script, OPEN_MPI)).toEqual([]);
});

test.each([
  ['mca-params.conf', 'btl_t‸', 'btl_tcp_if_include', 'btl_tcp_if_include'],
  ['mca-params.conf', 'p‸m = ob1', 'pml', 'pml = ob1'],
  ['mca-params.conf', 'pml = ‸', 'ucx', 'pml = ucx'],
  ['mca-params.conf', 'btl = self,t‸', 'tcp', 'btl = self,tcp'],
  ['my.tune', '--mca pml ‸', 'ob1', '--mca pml ob1'],
  ['my.tune', '--mca pml ucx -x UCX_T‸', 'UCX_TLS', '--mca pml ucx -x UCX_TLS'],
  ['my.tune', '-x UCX_TLS=‸ --mca pml ucx', 'shm', '-x UCX_TLS=shm --mca pml ucx'],
])('a half-typed line of %s, %j, takes %s', (name, line, label, result) => {
  const files = { 'job.sh': 'mpirun --tune my.tune --am mca-params.conf ./app', [name]: `${line}\n` };
  expect(accept(files, label, OPEN_MPI)).toBe(result);
});

test.each([
  ['--prtemca', 'rmaps_default_mapping_policy', 'btl_tcp_if_include'],
  ['--omca', 'btl_tcp_if_include', 'rmaps_default_mapping_policy'],
])('%s takes the names of its own project only', (option, own, other) => {
  const offered = (name) => complete(`mpirun ${option} ${name.slice(0, -2)}‸`, { mpi: 'openmpi@5.0' });
  expect(JSON.stringify(offered(own))).toContain(own);
  expect(offered(other)).toEqual([]);
});

test('a comment in a parameter file gets nothing', () => {
  expect(complete({ 'mca-params.conf': '# --mca p‸\n' })).toEqual([]);
});
