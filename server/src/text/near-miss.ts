import { distance } from 'fastest-levenshtein';

const SHORT_WORD = 12;

/**
 * The candidates that `word` is most likely a misspelling of; several when they tie.
 * Letter case is free, and a swap of neighbours counts as one slip.
 */
export function nearMisses(
  word: string,
  candidates: Iterable<string>,
  slips = word.length < SHORT_WORD ? 1 : 2,
): string[] {
  const folded = word.toLowerCase();
  let best: string[] = [];
  let fewest = slips;
  for (const candidate of candidates) {
    if (candidate === word || Math.abs(candidate.length - word.length) > slips) continue;
    const count = slipsBetween(folded, candidate.toLowerCase());
    if (count < fewest) [best, fewest] = [[], count];
    if (count === fewest) best.push(candidate);
  }
  return best;
}

function slipsBetween(first: string, second: string): number {
  const edits = distance(first, second);
  if (edits !== 2 || first.length !== second.length) return edits;
  let at = 0;
  while (first[at] === second[at]) at++;
  const swapped = first.slice(0, at) + first.charAt(at + 1) + first.charAt(at) + first.slice(at + 2);
  return swapped === second ? 1 : 2;
}
