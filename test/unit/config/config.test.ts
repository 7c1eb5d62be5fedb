import { describe, expect, test } from 'vitest';
import { accept, complete, hover } from '../../support/editor';
import { alarms, analyseProject, applyFix, check, plan } from '../../support/project';

const withConfig = (script, config) => ({
  'jobs/job.sh': `#!/bin/bash\n${script}\n`,
  'rankwise.yaml': `version: 1\n${config}\n`,
});
const alone = (config) => ({ 'rankwise.yaml': config });

describe('rankwise.yaml', () => {
  test('gives the dialect, which a flag and then a directive override', () => {
    const dialectOf = (script, choices?) =>
      plan(withConfig(script, 'mpi: mpich@5.0'), choices).map(({ dialect }) => dialect);
    expect(dialectOf('mpirun -n 1 ./app')).toEqual(['mpich@5.0']);
    expect(dialectOf('mpirun -n 1 ./app', { mpi: 'openmpi@4.1' })).toEqual(['openmpi@4.1']);
    expect(dialectOf('mpirun -n 1 ./app\n# rankwise: mpi=hypermpi\nmpirun -n 1 ./app', { mpi: 'openmpi@4.1' })).toEqual(
      ['openmpi@4.1', 'hypermpi@1.3'],
    );
  });

  test('gives each host its node type', () => {
    const nodes =
      'mpi: mpich\ntopology: package:1 core:2 pu:1\nnodes:\n- hosts: fat[1-2],gpu*\n  topology: package:1 core:4 pu:1';
    const [{ ranks }] = plan(withConfig('mpiexec -hosts fat2,fat3,gpu9 -bind-to socket ./app', nodes));
    expect(ranks.map(({ cpus }) => cpus.length)).toEqual([4, 2, 4]);
  });

  test('changes a rule’s level, or turns it off', () => {
    const script = 'OMP_NUM_THREADS=1\nmpirun ./app';
    expect(alarms(withConfig(script, 'rules:\n  not-exported: error'))).toEqual([
      'error not-exported: OMP_NUM_THREADS=1',
    ]);
    expect(alarms(withConfig(script, 'rules:\n  not-exported: off'))).toEqual([]);
  });

  test('adds the user’s own parameters', () => {
    const own = 'parameters:\n- name: SOLVER_SWEEPS\n  type: integer\n  max: 9\n  description: Sweeps a step.';
    expect(check(withConfig('export SOLVER_SWEEPS=12\nmpirun ./app', own))).toMatchObject([
      { rule: 'bad-value', text: '12' },
    ]);
    expect(hover(withConfig('export SOLVER_S‸WEEPS=1', own))).toContain('Sweeps a step.');
  });

  test('keeps arguments as they are written', () => {
    const { config } = analyseProject(alone('version: 1\njobs:\n  a:\n    program: x\n    args: [010, 1.50, no]\n'))
      .contexts.project;
    expect(config.jobs.a.args).toEqual(['010', '1.50', 'no']);
  });

  test("a job's pinning goal is checked", () => {
    const withGoal = (goal) => alone(`version: 1\njobs:\n  a:\n    program: x\n    pin: ${goal}\n`);
    expect(alarms(withGoal('per-socket,cores=4'))).toEqual([]);
    expect(alarms(withGoal('per-sockt'))).toEqual(['error bad-config: per-sockt']);
  });

  test('an invalid entry costs only itself', () => {
    const files = withConfig('mpirun -n 1 ./app', 'mpi: mpich\nrules: 3\nnodes:\n- hosts: a');
    expect(plan(files)).toMatchObject([{ dialect: 'mpich@5.0' }]);
    expect(alarms(files)).toEqual(['error bad-config: 3', 'error bad-config: hosts: a']);
  });

  test.each([
    ['version: 1\ntopolgy: local\n', 'topolgy', 'version: 1\ntopology: local\n'],
    ['version: 1\nrules:\n  not-exportd: off\n', 'not-exportd', 'version: 1\nrules:\n  not-exported: off\n'],
    ['version: 1\nrules:\n  not-exported: warnin\n', 'warnin', 'version: 1\nrules:\n  not-exported: warning\n'],
    ['mpi: mpich\n', 'mpi: mpich', 'version: 1\nmpi: mpich\n'],
    ['version: 2\n', '2', undefined],
    ['version: 1\nmpi: lam\n', 'lam', undefined],
    ['version: 1\nnodes:\n- hosts: a\n  topology: gone.xml\n', 'gone.xml', undefined],
  ])('%j is reported at %j', (text, underlined, fixed) => {
    const [finding, ...more] = check(alone(text));
    expect([finding.text, more]).toEqual([underlined, []]);
    if (fixed) expect(applyFix(alone(text), finding.fixes[0])).toEqual(alone(fixed));
  });

  test('a malformed topology is named, with the cause', () => {
    const [{ message }] = check({ ...alone('version: 1\ntopology: node.xml\n'), 'node.xml': '<topology><object' });
    expect(message).toMatch(/node\.xml.*XML/);
  });

  test('broken YAML and alias bombs are one finding each', () => {
    const levels = Array.from(
      { length: 12 },
      (_, level) => `a${level + 1}: &a${level + 1} [${`*a${level},`.repeat(9)}]`,
    );
    expect(check(alone('version: 1\nmpi: [\n'))).toMatchObject([
      { message: expect.stringContaining('not valid YAML') },
    ]);
    expect(check(alone(['a0: &a0 x', ...levels].join('\n')))).toMatchObject([
      { message: expect.stringContaining('aliases') },
    ]);
  });

  test('CRLF and a byte order mark change nothing', () => {
    expect(check(alone('\uFEFFversion: 1\r\nmpi: mpich\r\n'))).toEqual([]);
  });

  test.each([
    ['top‸', 'topology: ', 'topology: '],
    ['mpi: ‸', 'openmpi@4.1', 'mpi: openmpi@4.1'],
    ['nodes:\n  - hosts: a\n    topology: kun‸', 'kunpeng920-2x64', '    topology: kunpeng920-2x64'],
    ['rules:\n  not-‸', 'not-exported: ', '  not-exported: '],
    ['rules:\n  not-exported: ‸', 'off', '  not-exported: off'],
    ['jobs:\n  mine:\n    ra‸', 'ranks: ', '    ranks: '],
    ['parameters:\n- name: A\n  ty‸', 'type: ', '  type: '],
  ])('%j completes', (text, label, line) => {
    expect(complete(alone(`version: 1\n${text}`))).toContain(label);
    expect(accept(alone(`version: 1\n${text}`), label)).toBe(line);
  });

  test('keys and values have a hover', () => {
    expect(hover(alone('no‸des: []'))).toContain('Node types');
    expect(hover(alone('mpi: mpi‸ch@5.0'))).toBe('MPICH');
  });
});

describe('# rankwise: disable', () => {
  const bad = 'mpirun --bind-to \\\n  cores ./app';
  const count = (script) => alarms(script, { mpi: 'openmpi@4.1' }).length;

  test.each([
    [`# rankwise: disable=bad-option-value\n${bad}\n${bad}`, 0],
    [`date\n# rankwise: disable=not-exported, bad-option-value\n${bad}\n${bad}`, 1],
    [`date\n${bad} # rankwise: disable=bad-option-value\n${bad}`, 1],
    ['B=cores\n# rankwise: disable=bad-option-value\nmpirun --bind-to $B ./app', 0],
    [`# rankwise: disable=not-exported\n${bad}`, 1],
  ])('%j leaves %i', (script, expected) => {
    expect(count(script)).toBe(expected);
  });
});
