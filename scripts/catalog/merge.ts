import type { ParameterRecord } from '../../server/src/catalog/parameter';
import { groupBy } from '../../server/src/text/collections';

export interface Release {
  readonly title: string;
  readonly records: readonly ParameterRecord[];
}

/** In each row, a type accepts all that those before it accept. */
const WIDENING_TYPES = [
  ['ucx-bool', 'ucx-ternary', 'ucx-ternary-auto'],
  ['ucx-unsigned', 'ucx-number-auto'],
  ['ucx-size', 'ucx-size-pairs'],
  ['ucx-time', 'ucx-time-auto'],
  ['mca-bool', 'mca-bool-auto'],
];

/** One record for each name in releases given oldest first. It accepts whatever any of them accepts. */
export function mergeReleases(releases: readonly Release[]): ParameterRecord[] {
  const listed = releases.flatMap(({ title, records }) => records.map((record) => ({ title, record })));
  return Array.from(groupBy(listed, ({ record }) => record.name).values(), (entries) => {
    const live = entries.filter(({ record }) => record.status !== 'removed');
    if (live.length === 0) return entries[0].record;
    const merged = live.map(({ record }) => record).reduce(widen);
    return live.length === releases.length
      ? merged
      : { ...merged, versions: live.map(({ title }) => title).join(', ') };
  });
}

/** The second record, with a type that also accepts the values of the first; none if there is no such type. */
export function widen(first: ParameterRecord, second: ParameterRecord): ParameterRecord {
  const types = [first.type, second.type];
  const row = WIDENING_TYPES.find((each) => types.every((type) => type !== undefined && each.includes(type)));
  const type = first.type === second.type ? first.type : row?.filter((each) => types.includes(each)).at(-1);
  if (type === undefined) return { name: second.name, default: second.default, related: second.related };
  return { ...second, type, values: (first.values ?? second.values) && { ...first.values, ...second.values } };
}

/** A default that tells nothing about the machine where the listing was made. */
export function portableDefault(value: string | undefined): string | undefined {
  const namesFolder = value !== undefined && /(^|[\s:,=])\/(?!dev\/shm$)/.test(value);
  return value === '' || namesFolder ? undefined : value;
}
