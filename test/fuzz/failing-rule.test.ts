import { afterEach, expect, test, vi } from 'vitest';
import { analyse } from '../../server/src/analysis/analyse';
import { environmentOf as cliEnvironment } from '../../server/src/cli/context';
import { thisMachine } from '../../server/src/lsp/this-machine';
import { RULES } from '../../server/src/rules';
import { analyseProject, environmentOf } from '../support/project';

const SCRIPT = 'export OMP_PROC_BIND=sideways\nexport UCX_TSL=rc\nmpirun -np 2 --hostfile absent ./app';
const CHOICES = { mpi: 'openmpi@4.1' };

afterEach(() => vi.restoreAllMocks());

function rulesFoundWhileFailing(id, hook, onRuleFailure) {
  const { source } = analyseProject(SCRIPT, CHOICES);
  const rule = RULES.find((each) => each.id === id);
  vi.spyOn(rule, hook).mockImplementation(() => {
    throw new TypeError('out of order');
  });
  const analysis = analyse(source, { ...environmentOf(SCRIPT, CHOICES), onRuleFailure });
  return analysis.findings().map((finding) => finding.rule);
}

test.each([
  ['bad-value', 'setting', ['misspelt-name', 'missing-file']],
  ['missing-file', 'launch', ['bad-value', 'misspelt-name']],
])('when %s throws, it costs only its own findings', (id, hook, others) => {
  const onRuleFailure = vi.fn();
  expect(rulesFoundWhileFailing(id, hook, onRuleFailure)).toEqual(others);
  expect(onRuleFailure).toHaveBeenCalledWith(id, new TypeError('out of order'));
});

test('the command line names the rule on standard error', () => {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  rulesFoundWhileFailing('bad-value', 'setting', cliEnvironment({}).onRuleFailure);
  expect(write).toHaveBeenCalledWith(expect.stringMatching(/bad-value failed.*out of order/));
});

test('the language server logs the stack', () => {
  const error = vi.fn();
  rulesFoundWhileFailing('bad-value', 'setting', thisMachine({ console: { error } }, () => undefined)().onRuleFailure);
  expect(error).toHaveBeenCalledWith(expect.stringMatching(/bad-value failed.*out of order\n\s+at /));
});
