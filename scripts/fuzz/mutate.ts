import { MARKUP } from './promises';
import type { Random } from './random';

interface Material {
  readonly random: Random;
  readonly words: readonly string[];
  /** Another input of the same language. */
  readonly donor: () => string;
}

type Mutation = (text: string, material: Material) => string;

const MOST_MUTATIONS = 4;
const LONGEST_STRETCH = 24;
const MOST_REPEATS = 40;
const STRETCHED_LENGTH = 40_000;

const CHARACTERS = [
  ...Array.from(' \t\n\r"\'`\\$(){}[]<>|&;:,.=-+*?!#@%^~/_0aZ'),
  ...['\r\n', '\\\n', '\uFEFF', '\uFFFC', '\u00A0', '\u2013', '\u2028', '\u001B', '\uD800', 'İ', 'ß', '😀'],
];
const NAMES = ['__proto__', 'constructor', 'toString', 'hasOwnProperty', 'length', MARKUP];
/** Small or past a limit: a million ranks are allowed to take their time. */
const NUMBERS = [
  ...'0 1 2 3 7 -1 00 08 63 64 65 255 8191 8192 2147483648 4294967296 99999999999 1e9 1.5 0x10'.split(' '),
  '9'.repeat(20),
  '9'.repeat(400),
];

/** The text after a few slips of the kind that typing, pasting and broken tools make. */
export function mutate(text: string, material: Material): string {
  let result = text;
  for (let left = material.random.upTo(MOST_MUTATIONS - 1); left >= 0; left--)
    result = material.random.pick(MUTATIONS)(result, material);
  return result;
}

/** The text with one piece repeated thousands of times, which brings out quadratic work and deep recursion. */
export function stretch(text: string, { random, words }: Material): string {
  const at = random.upTo(text.length);
  const own = [text.slice(at, at + 1), text.slice(at, at + 1 + random.upTo(LONGEST_STRETCH))];
  const piece = random.pick([...own, random.pick(CHARACTERS), random.pick(words)]) || ' ';
  return splice(text, at, 0, piece.repeat(STRETCHED_LENGTH / piece.length) + random.pick(['', 'x', '!']));
}

const WORD = /[\w.-]+/g;
const LINE = /.*\n|.+/g;

const MUTATIONS: readonly Mutation[] = [
  (text, { random }) => text.slice(0, random.upTo(text.length)),
  (text, { random }) => splice(text, random.upTo(text.length), 1 + random.upTo(random.upTo(LONGEST_STRETCH)), ''),
  (text, { random }) => splice(text, random.upTo(text.length), random.upTo(1), random.pick(CHARACTERS)),
  (text, { random, words }) => splice(text, random.upTo(text.length), 0, random.pick(words)),
  (text, { random, donor }) => splice(text, random.upTo(text.length), 0, partOf(donor(), random)),
  (text, { random }) => changeOne(text, /\d+/g, random, () => random.pick(NUMBERS)),
  (text, { random }) => changeOne(text, /\d+/g, random, () => String(random.upTo(LONGEST_STRETCH))),
  (text, { random }) => changeOne(text, /\w+/g, random, () => random.pick(NAMES)),
  (text, { random, words }) => changeOne(text, WORD, random, () => random.pick(words)),
  (text, { random, words }) => changeOne(text, /\s|$/g, random, (blank) => ` ${random.pick(words)}${blank}`),
  (text, { random }) => changeOne(text, WORD, random, (word) => random.pick(['', word.toUpperCase(), `"${word}"`])),
  (text, { random }) => changeOne(text, /\w+\W?/g, random, (word) => word.repeat(random.upTo(MOST_REPEATS))),
  (text, { random }) => changeOne(text, LINE, random, (line) => line.repeat(random.pick([0, 2]))),
  (text, { random, donor }) => changeOne(text, LINE, random, (line) => oneMatch(donor(), LINE, random) + line),
  (text, { random, donor }) => changeOne(text, / |$/g, random, (end) => oneMatch(donor(), / -\S+ \S+/g, random) + end),
];

function splice(text: string, at: number, removed: number, inserted: string): string {
  return text.slice(0, at) + inserted + text.slice(at + removed);
}

function partOf(text: string, random: Random): string {
  const start = random.upTo(text.length);
  return text.slice(start, start + random.upTo(LONGEST_STRETCH));
}

function oneMatch(text: string, pattern: RegExp, random: Random): string {
  return random.pick(text.match(pattern) ?? ['']);
}

function changeOne(text: string, pattern: RegExp, random: Random, change: (match: string) => string): string {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const { 0: match, index } = random.pick(matches);
  return splice(text, index, match.length, change(match));
}
