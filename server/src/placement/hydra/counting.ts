import { evenShare } from '../../text/collections';

/** `count` items from `first` on, starting again at the end. */
export function wrapped<T>(items: readonly T[], first: number, count: number): T[] {
  return Array.from({ length: count }, (_, step) => items[(first + step) % items.length] as T);
}

/** Counts that add up to `total` and differ by at most one, the larger first. */
export function evenShares(total: number, parts: number): number[] {
  return Array.from({ length: parts }, (_, part) => evenShare(total, parts, part));
}
