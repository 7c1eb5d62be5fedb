import type { ParameterRecord } from '../../server/src/catalog/parameter';
import { groupBy } from '../../server/src/text/collections';
import { portableDefault, widen } from './merge';

type Typing = Pick<ParameterRecord, 'type' | 'values' | 'ignoreCase' | 'allowEmpty'>;

/** By the text after `# syntax:`. The first match counts, and a syntax that has none stays unchecked. */
const TYPES: readonly (readonly [RegExp, string])[] = [
  [/^<y\|n>/, 'ucx-bool'],
  [/^<yes\|no\|try>/, 'ucx-ternary'],
  [/^<(yes\|no\|try|on\|off)\|auto>/, 'ucx-ternary-auto'],
  [/^integer/, 'ucx-integer'],
  [/^unsigned integer/, 'ucx-unsigned'],
  [/^unsigned long:/, 'ucx-number-auto'],
  [/^memory units/, 'ucx-size'],
  [/^time value.*"auto"/, 'ucx-time-auto'],
  [/^time value/, 'ucx-time'],
  [/^bandwidth value/, 'ucx-bandwidth'],
  [/key:value pairs.*memory units/, 'ucx-size-pairs'],
  [/key:value pairs.*time value/, 'ucx-time-pairs'],
  [/key:value pairs.*bandwidth value/, 'ucx-bandwidth-pairs'],
  [/for negation/, 'ucx-allow-list'],
];

/** The records in the output of `ucx_info -f -a`, with those that it only names after `inherits:`. */
export function readUcxListing(listing: string): ParameterRecord[] {
  const records = listing.split('\n\n').flatMap(readBlock);
  const listed = new Set(records.map(({ name }) => name));
  const inherited = records.flatMap((child) =>
    (child.related ?? []).filter((name) => !listed.has(name)).map((name) => ({ ...child, name, related: undefined })),
  );
  return [...records, ...Array.from(groupBy(inherited, ({ name }) => name).values(), commonTo)];
}

function readBlock(block: string): ParameterRecord[] {
  const [, name, value] = /^(UCX_\w+)(?:=(.*)| \(deprecated\))$/m.exec(block) ?? [];
  if (name === undefined) return [];
  if (value === undefined) return [{ name, status: 'removed' }];
  const field = (label: string): string | undefined => new RegExp(`^# ${label}: +(.*)$`, 'm').exec(block)?.[1];
  const related = (field('alias of') ?? field('inherits'))?.split(', ');
  return [{ name, ...typingOf(field('syntax') ?? ''), default: portableDefault(value), related }];
}

function typingOf(syntax: string): Typing {
  const [, listPrefix, words] = /^(comma-separated list of: )?\[(.*)\]$/.exec(syntax) ?? [];
  if (words !== undefined) {
    const typing = { values: asValues(words.toLowerCase().split('|')), ignoreCase: true };
    return listPrefix ? { type: 'list', ...typing, allowEmpty: true } : { type: 'enum', ...typing };
  }
  const keys = /key is one of \[(.*?)\]/.exec(syntax)?.[1]?.split(',');
  return { type: TYPES.find(([pattern]) => pattern.test(syntax))?.[1], values: keys && asValues(keys) };
}

function asValues(words: readonly string[]): Record<string, null> {
  return Object.fromEntries(words.map((word) => [word, null]));
}

/** A name that several transports inherit has a default only if they all agree on it. */
function commonTo(children: readonly ParameterRecord[]): ParameterRecord {
  const record = children.reduce(widen);
  return children.every((child) => child.default === record.default) ? record : { ...record, default: undefined };
}
