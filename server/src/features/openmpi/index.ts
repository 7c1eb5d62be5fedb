import type { FileFeatures } from '../file-features';
import { HOSTFILE_FEATURES } from './hostfile';
import { PARAMS_FILE_FEATURES } from './params-file';
import { RANKFILE_FEATURES } from './rankfile';

export const OPEN_MPI_FILE_FEATURES: readonly FileFeatures[] = [
  HOSTFILE_FEATURES,
  RANKFILE_FEATURES,
  PARAMS_FILE_FEATURES,
];
