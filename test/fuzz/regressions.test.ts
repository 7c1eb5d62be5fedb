import { describe, expect, test } from 'vitest';
import { parseDialect } from '../../server/src/catalog/dialect';
import { expandHostList } from '../../server/src/syntax/host-list';
import { LIMITS } from '../../server/src/text/limits';
import { applyFix, check, plan } from '../support/project';

const POD = 'apiVersion: v1\nkind: Pod\nspec:\n  containers:\n';
const CONTAINER = '  - command: [mpirun, ./app]\n';

test.each([
  ['UCX_TLS=",zz"', ['UCX_TLS=""']],
  ['UCX_TLS="zzzz,rc"', ['UCX_TLS="rc"']],
  ['UCX_TLS="^zzzz,rc"', ['UCX_TLS="^rc"']],
  ['OMP_PROC_BIND="close, true"', ['OMP_PROC_BIND="close"']],
  ['OMPI_MCA_btl="openib"', []],
])('taking an item out of %s stays inside the value', (setting, expected) => {
  const project = { 'job.env': setting };
  const [{ fixes }] = check(project, { mpi: 'openmpi@5.0' });
  const removals = fixes.filter(({ title }) => title.startsWith('Remove'));
  expect(removals.map((fix) => applyFix(project, fix)['job.env'])).toEqual(expected);
});

// Quadratic work on any of these would take hours.
describe('one long run of a character', () => {
  const LONG = 900_000;

  test('in a version', () => {
    expect(parseDialect(`openmpi@${'0'.repeat(LONG)}!`)).toBeUndefined();
  });

  test("in a manifest's reference", () => {
    const manifest = `${POD}  - command: [mpirun, -n, $${'A'.repeat(LONG)}, ./app]\n`;
    expect(plan({ 'job.yaml': manifest })[0].outcome).toBe('unknown');
  });
});

test('a host list may end in many brackets of one number', () => {
  const { hosts } = expandHostList(`n[1-1000]${'[7]'.repeat(200)}`);
  expect([hosts.length, hosts[999]]).toEqual([1000, `n1000${'7'.repeat(200)}`]);
});

test.each([
  ['a tab', `${POD}\t- command: [mpirun]\n`, 'error manifest-syntax'],
  ['an open bracket', `${POD}  - command: [mpirun\n`, 'info manifest-syntax'],
  ['a Helm action', `${POD}  - command: [mpirun, {{ .Values.np }}]\n`, 'info manifest-syntax'],
  ['too much text', POD + CONTAINER + '#'.repeat(LIMITS.configCharacters), 'warning too-large'],
  ['too many containers', POD + CONTAINER + '  - {}\n'.repeat(LIMITS.containers), 'warning too-large'],
])('a manifest with %s says that it is not checked', (_, manifest, expected) => {
  expect(check({ 'job.yaml': manifest }).map(({ severity, rule }) => `${severity} ${rule}`)).toEqual([expected]);
});

test('broken YAML that launches nothing is left alone', () => {
  expect(check({ 'job.yaml': `${POD}\t- command: [nginx]\n` })).toEqual([]);
});

test.each(['__proto__', 'constructor', 'toString'])('%s is a name like any other', (name) => {
  const script = `${name}=2\nmpirun -x ${name} -H ${name}:$${name} ./app`;
  const [{ ranks }] = plan(script, { mpi: 'openmpi@5.0' });
  expect(ranks.map(({ host }) => host)).toEqual([name, name]);
  for (const mpi of ['openmpi@4.1', 'intelmpi', 'mpich'])
    expect(check(`mpirun --${name} ./app`, { mpi }).map(({ rule }) => rule)).toEqual(['unknown-option']);
  expect(check(`export HCCL_DFS_CONFIG=${name}:${name}`).map(({ rule }) => rule)).toEqual(['bad-value']);
});
