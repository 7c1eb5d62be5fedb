import type { Rule } from '../rule';
import { LAUNCHER_FAULT_RULES } from './fault-rules';
import { missingFile } from './missing-file';
import { missingProgram } from './missing-program';
import { notExported } from './not-exported';
import { overriddenSetting } from './overridden-setting';
import { pastedBlank } from './pasted-blank';
import { TEXT_FAULT_RULES } from './text-rules';
import { tooLarge } from './too-large';
import { unreadableFile } from './unreadable-file';

export const COMMAND_RULES: readonly Rule[] = [
  ...LAUNCHER_FAULT_RULES,
  ...TEXT_FAULT_RULES,
  missingProgram,
  pastedBlank,
  missingFile,
  unreadableFile,
  notExported,
  overriddenSetting,
  tooLarge,
];
