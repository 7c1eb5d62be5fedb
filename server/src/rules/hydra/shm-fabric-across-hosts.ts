import { INTEL_MPI } from '../../catalog/hydra/options';
import { isHydraLaunch } from '../../launch/hydra/request';
import { replacement } from '../../text/report';
import { counted } from '../../text/words';
import type { Rule } from '../rule';
import { spelled } from '../settings';
import { certainLayout } from './host-loads';

export const shmFabricAcrossHosts: Rule = {
  id: 'shm-fabric-across-hosts',
  manual: {
    summary: '`I_MPI_FABRICS=shm` is set for a job on several hosts.',
    explanation: 'Shared memory cannot join two hosts, and Intel MPI crashes. On one host the setting is fine.',
    bad: 'export I_MPI_FABRICS=shm\nmpirun -hosts node01,node02 -ppn 2 -n 4 ./app\n',
    good: 'export I_MPI_FABRICS=shm:ofi\nmpirun -hosts node01,node02 -ppn 2 -n 4 ./app\n',
    context: { mpi: 'intelmpi' },
  },
  *launch(launch, scope) {
    const fabrics = launch.settings.known('I_MPI_FABRICS');
    if (!isHydraLaunch(launch) || launch.reading.dialect !== INTEL_MPI || fabrics?.value.text.toLowerCase() !== 'shm')
      return;
    const hosts = certainLayout(launch, scope)?.groups.length ?? 0;
    if (hosts < 2) return;
    const hostsAt = launch.hostRequest.hosts?.at ?? launch.command.allocation?.span;
    yield {
      severity: 'error',
      at: fabrics.span,
      message: `${spelled(fabrics)} cannot join ranks on ${counted(hosts, 'host')}, so the job crashes. Write \`shm:ofi\`.`,
      related: hostsAt && [{ at: hostsAt, message: 'The hosts come from here.' }],
      repairs: [replacement(fabrics.value, 'shm:ofi')],
    };
  },
};
