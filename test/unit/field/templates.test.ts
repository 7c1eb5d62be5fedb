import { describe, expect, test } from 'vitest';
import { alarms, check } from '../../support/project';

const findings = (input: Parameters<typeof check>[0]): string[] => [
  ...new Set(check(input).map(({ severity, rule }) => `${severity} ${rule}`)),
];

describe('a blank in a template is advice', () => {
  test.each([
    '@[N]',
    '!JOB_size',
    '<<SIZE>>',
    '<%= size %>',
    '%(size)d',
    '#SIZE#',
    '%size%',
    '[size]',
    'XX_SIZE_XX',
    '_SIZE_',
    'NPROCS',
    'num_cores',
    'CHANGE_ME',
  ])('%s', (blank) => {
    for (const lines of [
      `#SBATCH --ntasks=${blank}\nsrun ./app`,
      `srun -n ${blank} ./app`,
      `export OMP_NUM_THREADS=${blank}\nmpirun -np ${blank} ./app`,
    ])
      expect(findings(lines), lines).toEqual(['info template-placeholder']);
  });

  test('as an address', () => {
    const server = (rank: number): object => ({
      server_id: '10.*.*.*',
      device: [{ device_id: '0', device_ip: '10.1.*.2', rank_id: String(rank) }],
    });
    const table = { version: '1.0', server_count: '2', status: 'completed', server_list: [server(0), server(1)] };
    for (const input of [
      { 'rank_table.json': JSON.stringify(table) },
      { hostfile: '10.0.*.1 slots=4\n' },
      'export HCCL_IF_IP=your_address\npython train.py',
    ])
      expect(findings(input)).toEqual(['info template-placeholder']);
  });
});

test.each([
  'NPROCS=4\nsrun -n NPROCS ./app',
  'for num_tasks in 2 4; do srun -n num_tasks ./app; done',
  'export OMP_NUM_THREADS=SLURM_CPUS_PER_TASK\nsrun ./app',
  'srun -n 4O ./app',
  'export HCCL_IF_IP=node_1\npython train.py',
  'export HCCL_DFS_CONFIG=task_monitor_interval:7200001\npython train.py',
  'mpirun -np 2 -x OMP_PLACES=THREADZ ./app',
  'cat <<TEXT>>log\nready\nTEXT\nsrun -n four ./app',
])('%j is a mistake, not a blank', (script) => {
  expect(alarms(script)).toEqual([expect.stringMatching(/^error bad-/)]);
});

test('a server that is named twice is a mistake, whatever its name', () => {
  const server = (rank: number): object => ({
    server_id: 'node_0',
    device: [{ device_id: '0', device_ip: `10.1.0.${rank}`, rank_id: String(rank) }],
  });
  const table = { version: '1.0', status: 'completed', server_list: [server(0), server(1)] };
  expect(findings({ 'rank_table.json': JSON.stringify(table) })).toEqual(['error rank-table-duplicate']);
});
