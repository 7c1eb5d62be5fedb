import { isAlias, isMap, isScalar, isSeq, parseAllDocuments, type Scalar, type YAMLError } from 'yaml';
import { lazy } from '../text/collections';
import { computed, concat, slice, spanAt, type Value } from '../text/value';

/** An alias is the very node that it names, so a document is never larger than its text. */
export type YamlNode = YamlScalar | YamlList | YamlMap;

export interface YamlScalar {
  readonly kind: 'scalar';
  /** As text, whatever it looks like. */
  readonly text: string;
  /** The text with the place of each character. */
  readonly value: () => Value;
}

export interface YamlList {
  readonly kind: 'list';
  readonly items: readonly YamlNode[];
}

export interface YamlMap {
  readonly kind: 'map';
  readonly entries: ReadonlyMap<string, YamlNode>;
}

/** Each `<<` copies a map's entries, so only this many are copied for a document. */
const MOST_MERGED_ENTRIES = 100_000;
const MERGE_KEY = '<<';

const BLANKS = String.raw`[ \t\r\n]+`;
const ESCAPE = String.raw`\\(?:\r?\n[ \t]*|x..|u....|U........|.)`;
const PLAIN_TOKEN = new RegExp(String.raw`${BLANKS}|[^ \t\r\n]+`, 'g');
const QUOTED_TOKENS: Partial<Record<Scalar.Type, RegExp>> = {
  QUOTE_SINGLE: new RegExp(String.raw`${BLANKS}|''|[^ \t\r\n']+`, 'g'),
  QUOTE_DOUBLE: new RegExp(String.raw`${BLANKS}|${ESCAPE}|[^ \t\r\n\\]+`, 'gs'),
};

/** The well-formed documents of a file, and the first error in the others. */
export function parseYamlDocuments(source: Value): { documents: YamlNode[]; error?: YAMLError } {
  const documents = parseAllDocuments(source.text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
  return {
    documents: documents.flatMap(({ errors, contents }) => (errors.length === 0 && treeOf(contents, source)) || []),
    error: documents.find(({ errors }) => errors.length > 0)?.errors[0],
  };
}

/** The node that a path of keys leads to. */
export function nodeAt(node: YamlNode | undefined, ...keys: readonly string[]): YamlNode | undefined {
  return keys.reduce((parent, key) => (parent?.kind === 'map' ? parent.entries.get(key) : undefined), node);
}

export function scalarAt(node: YamlNode | undefined, ...keys: readonly string[]): YamlScalar | undefined {
  const found = nodeAt(node, ...keys);
  return found?.kind === 'scalar' ? found : undefined;
}

export function itemsAt(node: YamlNode | undefined, ...keys: readonly string[]): readonly YamlNode[] {
  const found = nodeAt(node, ...keys);
  return found?.kind === 'list' ? found.items : [];
}

function treeOf(root: unknown, source: Value): YamlNode | undefined {
  const anchors = new Map<string, YamlNode>();
  let mergedEntries = 0;

  function convert(node: unknown): YamlNode | undefined {
    if (isAlias(node)) return anchors.get(node.source);
    if (!isScalar(node) && !isSeq(node) && !isMap(node)) return undefined;
    let converted: YamlNode;
    if (isScalar(node))
      converted = { kind: 'scalar', text: node.source ?? '', value: lazy(() => valueOf(node, source)) };
    else if (isSeq(node)) converted = { kind: 'list', items: node.items.flatMap((item) => convert(item) ?? []) };
    else converted = mapOf(node.items);
    if (node.anchor) anchors.set(node.anchor, converted);
    return converted;
  }

  function mapOf(pairs: readonly { key: unknown; value: unknown }[]): YamlMap {
    const entries = new Map<string, YamlNode>();
    for (const pair of pairs) {
      const [key, value] = [scalarAt(convert(pair.key))?.text, convert(pair.value)];
      if (key === undefined || !value) continue;
      if (key !== MERGE_KEY) entries.set(key, value);
      else for (const base of value.kind === 'list' ? value.items : [value]) merge(entries, base);
    }
    return { kind: 'map', entries };
  }

  function merge(entries: Map<string, YamlNode>, base: YamlNode): void {
    if (base.kind !== 'map' || (mergedEntries += base.entries.size) > MOST_MERGED_ENTRIES) return;
    for (const [key, value] of base.entries) if (!entries.has(key)) entries.set(key, value);
  }

  const tree = convert(root);
  return mergedEntries > MOST_MERGED_ENTRIES ? undefined : tree;
}

/** Walks the written text beside the text that it stands for, which differs only at line ends and escapes. */
function valueOf(scalar: Scalar, source: Value): Value {
  const text = scalar.source ?? '';
  const [start, end] = scalar.range ?? [0, 0];
  const body = bodyOf(scalar, slice(source, start, end));
  const parts: Value[] = [];
  let done = 0;
  let verbatimFrom = 0;
  for (const { 0: token, index } of body.text.matchAll((scalar.type && QUOTED_TOKENS[scalar.type]) ?? PLAIN_TOKEN)) {
    const meaning = text.slice(done, done + lengthInText(scalar, token, text, done));
    done += meaning.length;
    if (meaning === token) continue;
    parts.push(slice(body, verbatimFrom, index), standingFor(slice(body, index, index + token.length), meaning));
    verbatimFrom = index + token.length;
  }
  const written = [...parts, slice(body, verbatimFrom)].filter((part) => part.text !== '');
  const whole = concat(written.length > 0 ? written : [slice(body, 0, 0)], spanAt(source, start, end));
  return {
    ...whole,
    pieces: whole.pieces.map((piece) => (piece.quoting === 'computed' ? piece : { ...piece, quoting: 'nested' })),
  };
}

/** Without its quotes, or its `|` or `>` line. */
function bodyOf(scalar: Scalar, written: Value): Value {
  if (isBlock(scalar)) return slice(written, written.text.indexOf('\n') + 1 || written.text.length);
  return scalar.type === 'PLAIN' ? written : slice(written, 1, written.text.length - 1);
}

function isBlock({ type }: Scalar): boolean {
  return type === 'BLOCK_LITERAL' || type === 'BLOCK_FOLDED';
}

/** How many characters of the text, from `at`, a written token stands for. */
function lengthInText(scalar: Scalar, token: string, text: string, at: number): number {
  if (scalar.type === 'QUOTE_SINGLE' && token === "''") return 1;
  if (scalar.type === 'QUOTE_DOUBLE' && token.startsWith('\\')) {
    if (token.includes('\n')) return 0;
    return token.startsWith('\\U') ? String.fromCodePoint(text.codePointAt(at) ?? 0).length : 1;
  }
  if (!/^[ \t\r\n]/.test(token)) return token.length;
  if (isBlock(scalar)) return text.slice(at, at + token.length).search(/[^ \t\r\n]|$/);
  const lineEnds = token.split('\n').length - 1;
  // Folding turns one line end into a blank, and drops the first of several.
  return lineEnds === 0 ? token.length : Math.max(1, lineEnds - 1);
}

/** Folded blanks lie at the start of the written ones; an escape is written nowhere as it reads. */
function standingFor(token: Value, meaning: string): Value {
  if (/^[ \t\r\n]/.test(token.text)) return { ...slice(token, 0, meaning.length), text: meaning };
  return computed(meaning, spanAt(token, 0, token.text.length));
}
