import { setFlagsFromString } from 'node:v8';

/**
 * A check makes much short-lived garbage, for which V8 would grow its heap by some 50 MB and keep it.
 * Login nodes are shared and the server stays up for days, so it collects sooner instead.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--optimize-for-size');
}
