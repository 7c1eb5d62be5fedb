import { expect, test } from 'vitest';
import { renameHost } from '../../../server/src/features/rename';
import { analyseProject } from '../../support/project';
import { withEdits } from '../../support/rewrites';

function renamed(input, old, name) {
  const analysis = analyseProject(input);
  return withEdits(input, renameHost([analysis], old, name, analysis.contexts.initial.files));
}

test('a host is renamed in the command, its variables and the files that it names, and nowhere else', () => {
  const project = (name) => ({
    'job.sh': `H="me@${name}:2,n10"\nmpirun -H $H --rankfile rf ./app n1\nmpirun --hostfile hosts ./app\n`,
    rf: `rank 0=${name} slot=0 # n1\nrank 1=n10 slot=0\n`,
    hosts: `n10\n${name} slots=2\n`,
  });

  expect(renamed(project('n1'), 'n1', 'gpu7')).toEqual(project('gpu7'));
});

test("Hydra's lists and files are covered", () => {
  const project = (name) => ({
    'job.sh': `mpiexec -hosts b,${name} -ppn 2 ./app\nmpiexec -f machines ./app\n`,
    machines: `${name}:4\r\nb:4\r\n`,
  });

  expect(renamed(project('a'), 'a', 'c')).toEqual(project('c'));
});

test("a range in Slurm's lists is written out", () => {
  expect(renamed('#SBATCH --nodelist=n[1-3]\nsrun -w n2 ./app', 'n2', 'm')['job.sh']).toBe(
    '#!/bin/bash\n#SBATCH --nodelist=n1,m,n3\nsrun -w m ./app\n',
  );
});

test.each([
  ['a', 'x y', /is not a host name/],
  ['a', 'b', /already one of the hosts/],
  ['z', 'c', /No command, hostfile or rankfile here names `z`/],
  ['n1', 'c', /put together from variables/],
])('%s cannot become %s', (old, name, message) => {
  expect(() => renamed('I=1\nmpirun -H a,b,n$I ./app', old, name)).toThrow(message);
});
