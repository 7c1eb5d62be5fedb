import type { FileFormat } from '../data-file';
import type { Launcher } from '../launch';
import { CONFIG_FILE } from './config-file';
import { HOST_FILE, MACHINE_FILE } from './host-file';
import { HYDRA } from './launcher';

export const HYDRA_LAUNCHERS: readonly Launcher[] = [HYDRA];
export const HYDRA_FORMATS: readonly FileFormat[] = [HOST_FILE, MACHINE_FILE, CONFIG_FILE];
