import { nearMisses } from '../text/near-miss';
import { MCA_PREFIXES, splitMcaName } from './mca-names';
import type { Parameter } from './parameter';
import { ANY_PREFIX, type Shelf } from './shelves';

/** The names that a spelling is held against. */
export interface Lexicon {
  readonly shelves: readonly Shelf[];
  readonly find: (name: string) => Parameter | undefined;
  readonly all: () => readonly Parameter[];
}

/** Words of other products, and of components that other builds have, which are one slip from a word of ours. */
const OTHER_PRODUCTS = /^([A-Z]?[A-GI-Z]CCL|CCL|UC[CMPST]|[A-JL-NP-Z]?MP|MVP?|SPML|SCOLL|SSHMEM|ACOLL)$/;
/** MPICH has hundreds of variables, which vary with the build. */
const OPEN_ENDED = /^(MPIR|MPICH)_/;
const ABBREVIATIONS = [
  ['THRESHOLD', 'THRESH'],
  ['ALGORITHM', 'ALGO'],
  ['ATTRIBUTE', 'ATTR'],
  ['BUFFER', 'BUFF'],
  ['COUNT', 'CNT'],
] as const;
const MOST_EXTRA_LETTERS = 5;
const LONGEST_NAME = 100;
const SHORT_WORD = 3;
const LONG_WORD = 7;

/**
 * The known names that `name` is a slip of. Our lists are not complete, so it must differ as typing errors do:
 * in a letter or two of a word, in an underscore, in letter case, in an abbreviation or in the order of its words.
 */
export function respellings(name: string, lexicon: Lexicon): string[] {
  if (name.length > LONGEST_NAME || OPEN_ENDED.test(name) || lexicon.find(name)) return [];
  const mca = splitMcaName(name);
  if (mca && MCA_PREFIXES.some((prefix) => lexicon.find(prefix + mca.name))) return [];
  const candidates = namesLike(name, lexicon);
  const slips = nearMisses(name, candidates).filter((candidate) => isSlip(name, candidate, lexicon));
  if (slips.length > 0) return slips;
  const [sorted, short] = [sortedWords(name), abbreviated(name)];
  const isReordered = (candidate: string): boolean =>
    candidate.length === name.length && sortedWords(candidate) === sorted;
  const mayBeAbbreviated = ABBREVIATIONS.some((forms) => forms.some((form) => name.toUpperCase().includes(form)));
  return candidates.filter((each) => isReordered(each) || (mayBeAbbreviated && abbreviated(each) === short));
}

/** The names of about its length, on the shelves of about its prefix. */
function namesLike(name: string, { shelves }: Lexicon): string[] {
  const mca = splitMcaName(name);
  const names = new Set<string>();
  for (const { prefixes, parameters } of shelves) {
    if (!prefixes.some((prefix) => startsLike(name, prefix))) continue;
    for (const { name: known, status, commonName } of parameters().values()) {
      if (Math.abs(known.length - name.length) > MOST_EXTRA_LETTERS || status || commonName || OPEN_ENDED.test(known))
        continue;
      // `--mca` reaches the launcher's parameters as well as the library's.
      const bare = mca && splitMcaName(known)?.name;
      names.add(mca && bare !== undefined ? mca.prefix + bare : known);
    }
  }
  return [...names];
}

function startsLike(name: string, prefix: string): boolean {
  if (prefix === ANY_PREFIX || name.startsWith(prefix)) return true;
  const heads = [-1, 0, 1].map((extra) => name.slice(0, prefix.length + extra));
  return nearMisses(prefix, heads, 1).length > 0;
}

function isSlip(name: string, candidate: string, lexicon: Lexicon): boolean {
  const [typed, meant] = [wordsOf(name), wordsOf(candidate)];
  if (typed.join('') === meant.join('')) return true;
  if (typed.length !== meant.length) return false;
  // Short words tell components and devices apart, as in `btl` and `mtl`, or `UCX_RC_…` and `UCX_DC_…`.
  const shortestToSubstitute = splitMcaName(name) || typed.length <= 2 ? SHORT_WORD + 1 : SHORT_WORD;
  return typed.every((word, index) => {
    const other = meant[index] ?? '';
    if (word === other) return true;
    if (OTHER_PRODUCTS.test(word) || !isWordSlip(word, other, shortestToSubstitute)) return false;
    return index === 0 || word === `${other}S` || other === `${word}S` || !tellNamesApart(word, other, lexicon);
  });
}

function isWordSlip(typed: string, meant: string, shortestToSubstitute: number): boolean {
  if (typed.replace(/\d/g, '') === meant.replace(/\d/g, '')) return false;
  if (nearMisses(typed, [meant], meant.length < LONG_WORD ? 1 : 2).length === 0) return false;
  if (typed.length !== meant.length) return meant.length >= SHORT_WORD;
  const isSwap = Array.from(typed).sort().join() === Array.from(meant).sort().join();
  return isSwap || meant.length >= shortestToSubstitute;
}

/** Whether two known names differ in just these words, as with MIN and MAX, or BCAST and IBCAST. */
function tellNamesApart(first: string, second: string, { all }: Lexicon): boolean {
  const names = new Set(all().map(({ name }) => `${name.toUpperCase()}_`));
  const word = `_${first}_`;
  return [...names].some((name) => name.includes(word) && names.has(name.replace(word, `_${second}_`)));
}

function wordsOf(name: string): string[] {
  return name.toUpperCase().split(/[-_]/);
}

function sortedWords(name: string): string {
  return wordsOf(name).sort().join();
}

function abbreviated(name: string): string {
  return ABBREVIATIONS.reduce((text, [long, short]) => text.replace(long, short), wordsOf(name).join(''));
}
