import type { FileFeatures } from '../file-features';

export const OPEN_MPI_FILE_FEATURES: readonly FileFeatures[] = [];
