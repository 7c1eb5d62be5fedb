import type { FileFormat } from '../data-file';
import type { Launcher } from '../launch';

export const HYDRA_LAUNCHERS: readonly Launcher[] = [];
export const HYDRA_FORMATS: readonly FileFormat[] = [];
