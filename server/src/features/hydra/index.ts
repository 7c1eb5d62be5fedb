import type { FileFeatures } from '../file-features';
import { CONFIG_FILE_FEATURES } from './config-file';
import { HOST_FILE_FEATURES } from './host-file';

export const HYDRA_FILE_FEATURES: readonly FileFeatures[] = [HOST_FILE_FEATURES, CONFIG_FILE_FEATURES];
