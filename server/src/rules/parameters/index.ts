import type { Rule } from '../rule';
import { badValue } from './bad-value';
import { misspeltName } from './misspelt-name';
import { noUsableTransport } from './no-usable-transport';
import { otherLibrary } from './other-library';
import { removedParameter } from './removed-parameter';
import { renamedParameter } from './renamed-parameter';
import { shmWithMm } from './shm-with-mm';

export const PARAMETER_RULES: readonly Rule[] = [
  badValue,
  misspeltName,
  renamedParameter,
  removedParameter,
  otherLibrary,
  shmWithMm,
  noUsableTransport,
];
