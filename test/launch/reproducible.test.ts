import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeNeeding } from '../support/programs';
import { retuned } from '../support/retunings';
import { jobsWith, script } from './support/job';
import { INTEL_MPI, MPICH, OPEN_MPI_4, OPEN_MPI_5 } from './support/mpis';
import { machineFrom, NAMESPACE_NEEDS } from './support/namespaces';

const OPEN_MPI_LAYOUTS = ['slot', 'node'].map((policy) => `-H near:2,far:2 --map-by ${policy}`);
const HYDRA_LAYOUTS = ['-hosts near,far -ppn 2', '-hosts near,far -ppn 1'];

const SUBJECTS = [
  // 4.1 groups ranks by host only when a site or the user raises han's priority.
  { mpi: OPEN_MPI_4, layouts: OPEN_MPI_LAYOUTS, options: '--mca coll_han_priority 100' },
  { mpi: OPEN_MPI_5, layouts: OPEN_MPI_LAYOUTS, options: '' },
  { mpi: INTEL_MPI, layouts: HYDRA_LAYOUTS, options: '' },
  { mpi: MPICH, layouts: HYDRA_LAYOUTS, options: '' },
];

describeNeeding([...NAMESPACE_NEEDS, 'ssh', '/usr/sbin/sshd'], 'rewritten launches on two hosts', () => {
  const setup = { enter: machineFrom('two-hosts.sh'), variables: { TMPDIR: '/run/private' } };

  for (const { mpi, layouts, options } of SUBJECTS) {
    describeNeeding(mpi.needs, mpi.dialect, () => {
      const compile = (target) => mpi.compile(target, join(import.meta.dirname, 'support/sum.c'));
      const jobOf = jobsWith({ ...mpi, compile }, setup);
      const scripts = layouts.map((layout) => script(`${mpi.bin}/mpirun -np 4 ${layout} ${options} ./app`));
      const choices = { mpi: mpi.dialect };

      async function run(text) {
        const job = jobOf({ 'job.sh': text });
        const { status, stdout, stderr } = await job.start(['./job.sh']).outcome;
        expect(status, stderr).toBe(0);
        const [sum] = /^sum .*/m.exec(stdout);
        return { job, sum };
      }

      async function distinctSums(texts) {
        const sums = new Set();
        for (const text of texts) sums.add((await run(text)).sum);
        return sums.size;
      }

      test('two layouts give different sums as they are', async () => {
        expect(await distinctSums(scripts)).toBe(2);
      });

      test('and the same bits once reductions are made reproducible', async () => {
        expect(await distinctSums(scripts.map((text) => retuned('reproducible', text, choices)))).toBe(1);
      });

      if (layouts !== OPEN_MPI_LAYOUTS) return;
      test('a launch that names its messaging layer still records the traffic of its collectives', async () => {
        const text = script(`${mpi.bin}/mpirun -np 2 -H near,far --mca pml ob1 ./app`);
        const { job } = await run(retuned('recordTraffic', text, choices));
        expect(readdirSync(job.path('traffic')).sort()).toEqual(['rank.0.prof', 'rank.1.prof']);
        expect(job.read('traffic/rank.1.prof')).toMatch(/^I\t1\t0\t\d{6,} bytes/m);
      });
    });
  }
});
