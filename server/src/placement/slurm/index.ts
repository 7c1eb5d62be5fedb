import type { Simulator } from '../placement';

export const placeSlurm: Simulator = () => ({ outcome: 'unknown', reason: 'this launcher is not simulated' });
