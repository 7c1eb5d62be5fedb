import type { FileFormat } from '../data-file';
import type { Launcher } from '../launch';

export const ASCEND_LAUNCHERS: readonly Launcher[] = [];
export const ASCEND_FORMATS: readonly FileFormat[] = [];
