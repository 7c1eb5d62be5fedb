import type { FileFormat } from '../data-file';
import type { Launcher } from '../launch';

export const OPEN_MPI_LAUNCHERS: readonly Launcher[] = [];
export const OPEN_MPI_FORMATS: readonly FileFormat[] = [];
