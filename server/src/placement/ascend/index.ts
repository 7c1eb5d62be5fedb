import type { Simulator } from '../placement';

export const placeAscend: Simulator = () => ({ outcome: 'unknown', reason: 'this launcher is not simulated' });
