import type { Simulator } from '../placement';

export const placeOpenMpi: Simulator = () => ({ outcome: 'unknown', reason: 'this launcher is not simulated' });
