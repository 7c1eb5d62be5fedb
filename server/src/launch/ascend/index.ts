import type { FileFormat } from '../data-file';
import type { Launcher } from '../launch';
import { MSRUN } from './msrun';
import { PROCESS } from './process';
import { RANK_TABLE_FORMAT } from './rank-table/format';
import { TORCHRUN } from './torchrun';

/** The last one claims nearly any program, so every other launcher must be asked first. */
export const ASCEND_LAUNCHERS: readonly Launcher[] = [TORCHRUN, MSRUN, PROCESS];
export const ASCEND_FORMATS: readonly FileFormat[] = [RANK_TABLE_FORMAT];
