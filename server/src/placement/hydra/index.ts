import type { Simulator } from '../placement';

export const placeHydra: Simulator = () => ({ outcome: 'unknown', reason: 'this launcher is not simulated' });
