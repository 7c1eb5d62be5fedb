import type { FileFeatures } from '../file-features';
import { RANK_TABLE_FEATURES } from './rank-table';

export const ASCEND_FILE_FEATURES: readonly FileFeatures[] = [RANK_TABLE_FEATURES];
