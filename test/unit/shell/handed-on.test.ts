import { describe, expect, test } from 'vitest';
import { sitesOf } from '../../../server/src/run/sites';
import { alarms, analyseProject, plan } from '../../support/project';

const OPEN_MPI = { mpi: 'openmpi@4.1' };
const BAD = 'mpirun -np 2 --bind-to sokcet ./app';
const JOB = `#!/bin/bash\n#SBATCH -n 2\n${BAD}\nEOF`;

describe('a launch that is handed to another program', () => {
  test.each([
    `ssh -p 22 head ${BAD}`,
    `ssh head -t "cd /work && ${BAD}"`,
    `docker run --rm --name mpirun -v /a:/a image ${BAD}`,
    `kubectl exec pod -- bash -c '${BAD}'`,
    `singularity exec --nv image.sif ${BAD}`,
    `cat <<EOF | sbatch\n${JOB}`,
    `sbatch --parsable -p gpu <<EOF\n${JOB}`,
    `#!/bin/csh\nif (-e app) ${BAD}`,
  ])('is checked in %j', (script) => {
    expect(alarms(script, OPEN_MPI)).toEqual(['error bad-option-value: sokcet']);
  });

  test.each([
    'ssh mpirun uptime',
    'ssh head pkill mpirun',
    'docker exec box which mpirun',
    'docker exec box pkill -9 mpirun',
    'docker run --entrypoint mpirun image',
    'ssh head mpirun -np 8 --hostfile hosts ./app',
    'export HCCL_DETERMINISTIC=true\nssh head HCCL_OP_EXPANSION_MODE=AIV torchrun train.py',
    'sbatch -n 8 <<EOF\n#!/bin/bash\n#SBATCH -n 2\nmpirun -np 8 ./app\nEOF',
    '#!/bin/csh\nif (-e list) setenv HCCL_INTRA_PCIE_ENABLE 1\nif (-e list) echo (a)',
  ])('raises nothing in %j', (script) => {
    expect(alarms({ 'job.sh': script, hosts: 'a slots=1\n' }, OPEN_MPI)).toEqual([]);
  });

  test('on another host is neither placed nor observed, and leaves the script as it was', () => {
    const script = 'N=2\nssh head mpirun -np 4 ./app\nmpirun -np $N ./app';
    expect(plan(script, OPEN_MPI)).toMatchObject([
      { outcome: 'unknown', reason: expect.stringContaining('another host') },
      { outcome: 'placed', ranks: [{ rank: 0 }, { rank: 1 }] },
    ]);
    expect(
      sitesOf(analyseProject({ 'job.sh': script }, OPEN_MPI)).map(({ line, hook }) => [line, hook !== undefined]),
    ).toEqual([
      [2, true],
      [1, false],
    ]);
  });
});

test('a backslash inside backticks does not hide the result', () => {
  expect(plan('N=`expr 2 \\* 3`\nmpirun -np $N ./app', OPEN_MPI)[0].ranks).toHaveLength(6);
});

test('a remark after the backslash costs the launcher its program', () => {
  expect(alarms('mpirun -np 2 \\ # two\n  ./app')).toEqual([expect.stringContaining('error missing-program')]);
});

test('a launch does not read the stale copy of the file that it writes', () => {
  const script = 'export RANK_TABLE_FILE=table.json\npython write_table.py > table.json\npython train.py';
  expect(alarms({ 'job.sh': script, 'table.json': '{' })).toEqual([]);
});
