import type { ParameterRecord } from '../../server/src/catalog/parameter';
import { groupBy, uniqueBy } from '../../server/src/text/collections';
import { portableDefault } from './merge';

/** Sums of bits, which take any number or a list of words. */
const BIT_SETS = /_flags$|^op_avx_|^hook_comm_method_display$/;
/** Their defaults describe the build or the machine. */
const LOCAL_FACTS = /^op_avx_|_built_with_|_have_|_configure_params$|_version$|page_size$/;

/** The records in the output of `ompi_info --all --parsable`. */
export function readOmpiListing(listing: string): ParameterRecord[] {
  const lines = Array.from(listing.matchAll(/^mca:(\w+):\w+:param:(\w+):(\w+):(.*)$/gm), (match) => {
    const [, framework = '', name = '', field = '', text = ''] = match;
    return { framework, name, field, text };
  });
  const listed: ParameterRecord[] = [];
  const synonyms: ParameterRecord[] = [];
  for (const [name, fields] of groupBy(lines, (line) => line.name)) {
    const texts = (field: string): string[] => fields.filter((line) => line.field === field).map(({ text }) => text);
    const names = (field: string): string[] => texts(field).map((text) => text.replace('name:', 'OMPI_MCA_'));
    const isBuiltIn = texts('source')[0] === 'default' && !LOCAL_FACTS.test(name);
    const record: ParameterRecord = {
      name: `OMPI_MCA_${name}`,
      ...typingOf(name, fields[0].framework, texts('type')[0], enumerators(texts('enumerator'))),
      default: isBuiltIn ? portableDefault(texts('value')[0]?.replace(/^"(.*)"$/, '$1')) : undefined,
      related: names('synonym_of').length > 0 ? names('synonym_of').slice(0, 1) : undefined,
    };
    listed.push(record);
    // The listing names some parameters only as the synonym, or the original, of another.
    const otherNames = [...names('synonym'), ...names('synonym_of')];
    synonyms.push(...otherNames.map((other) => ({ ...record, name: other, related: [record.name] })));
  }
  return uniqueBy([...listed, ...synonyms], ({ name }) => name);
}

/** The records in the output of `prte_info --all`, which wraps its lines. */
export function readPrteListing(listing: string): ParameterRecord[] {
  const heading = /MCA (\w+): "(\w+)" \(current value: "(.*?)", data source: (\w+).*?, type: (\w+)([^)]*)\)/g;
  const records = Array.from(listing.replace(/\s+/g, ' ').matchAll(heading), (match) => {
    const [, framework = '', name = '', value, source, type, remarks = ''] = match;
    const original = /synonym of: (\w+)/.exec(remarks)?.[1];
    return {
      name: `PRTE_MCA_${name}`,
      // Its enumerations are listed as plain integers, so only switches can be checked.
      ...(type === 'int' ? {} : typingOf(name, framework, type, {})),
      default: source === 'default' && !LOCAL_FACTS.test(name) ? portableDefault(value) : undefined,
      related: original === undefined ? undefined : [`PRTE_MCA_${original}`],
    };
  });
  return uniqueBy(records, ({ name }) => name);
}

/** Each word with its number, from texts such as `value:4:ring`. */
function enumerators(texts: readonly string[]): Record<string, string> {
  return Object.fromEntries(texts.map((text) => text.split(':')).map(([, number = '', word = '']) => [word, number]));
}

function typingOf(
  name: string,
  framework: string,
  type: string | undefined,
  values: Record<string, string>,
): Pick<ParameterRecord, 'type' | 'values'> {
  if (name === framework) return { type: 'mca-components' };
  if (type === 'bool') return { type: 'mca-bool' };
  if (BIT_SETS.test(name)) return {};
  if ('true' in values && 'auto' in values) return { type: 'mca-bool-auto' };
  if ('component' in values) return { type: 'mca-verbosity' };
  if (Object.keys(values).length > 0) return { type: 'mca-enum', values };
  return /int|long|size_t/.test(type ?? '') ? { type: 'mca-integer' } : {};
}
