import { expect, test } from 'vitest';
import { fuzz } from '../../scripts/fuzz/fuzz';
import { TARGETS } from '../../scripts/fuzz/targets';

const INPUTS_A_SHARE = 10;

test.each(TARGETS)('no mutated input breaks $name', (target) => {
  expect([...fuzz(target, { seed: 1, inputs: INPUTS_A_SHARE * target.share })]).toEqual([]);
});

function fragileTarget(seen = []) {
  const exercise = (text) => {
    seen.push(text);
    if (text.includes('!')) throw new TypeError('no exclamations');
  };
  return { name: 'fragile', share: 1, words: () => ['!'], draw: () => ({ text: 'mpirun -np 4 ./app', exercise }) };
}

test('a fault is reported once, with its smallest input', () => {
  const failures = [...fuzz(fragileTarget(), { seed: 1, inputs: 200 })];
  expect(failures).toMatchObject([{ kind: 'TypeError: no exclamations', text: '!' }]);
});

test('the seed decides the inputs', () => {
  const [first, again, other] = [1, 1, 2].map((seed) => {
    const seen = [];
    Array.from(fuzz(fragileTarget(seen), { seed, inputs: 20 }));
    return seen;
  });
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});
