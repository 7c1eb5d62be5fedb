import type { FileFeatures } from '../file-features';

export const ASCEND_FILE_FEATURES: readonly FileFeatures[] = [];
