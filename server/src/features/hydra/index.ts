import type { FileFeatures } from '../file-features';

export const HYDRA_FILE_FEATURES: readonly FileFeatures[] = [];
