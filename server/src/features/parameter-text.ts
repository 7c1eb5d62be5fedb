import type { GrammarContext } from '../catalog/grammar';
import { LIBRARIES } from '../catalog/libraries';
import { splitMcaName } from '../catalog/mca-names';
import type { Advice, AlgorithmIds, Parameter, ParameterRecord } from '../catalog/parameter';
import { fittedTo, rangePhrase } from '../catalog/types/basic';
import { algorithmTable, conditionsOf, planTargetOf } from '../catalog/ucg/algorithms';
import { code, listed } from '../text/words';
import { escapeMarkdown, inlineCode, paragraphs, prose } from './markdown';

/** What the types that need no record of their own accept. */
const SYNTAXES: Readonly<Record<string, string>> = {
  integer: 'A whole number',
  decimal: 'A number',
  list: 'Several of these, with commas between',
  'ucx-bool': '`y` or `n`',
  'ucx-ternary': '`y`, `n` or `try`',
  'ucx-ternary-auto': '`y`, `n`, `try` or `auto`',
  'ucx-integer': 'A whole number',
  'ucx-unsigned': 'A whole number',
  'ucx-number-auto': '`auto`, `inf` or a whole number',
  'ucx-size': 'A size such as `8192` or `8k`, `inf` or `auto`',
  'ucx-time': 'A time such as `500ms` or `2s`, where `m` is minutes',
  'ucx-time-auto': '`auto`, or a time such as `500ms` or `2s`, where `m` is minutes',
  'ucx-bandwidth': 'A bandwidth such as `10GBs` or `100Gbps`, or `auto`',
  'ucx-size-pairs': 'A size, or `key:size` pairs for these keys',
  'ucx-time-pairs': 'A time, or `key:time` pairs for these keys',
  'ucx-bandwidth-pairs': 'A bandwidth, or `key:bandwidth` pairs for these keys',
  'ucx-allow-list': '`all`, a list with commas, or `^` and the list to leave out',
  'mca-bool': '`1`, `true` or `yes`; `0`, `false` or `no`',
  'mca-bool-auto': '`1`, `true` or `yes`; `0`, `false` or `no`; or `auto`',
  'mca-integer': 'A whole number',
  'mca-enum': 'One of these words, or its number',
  'mca-verbosity': 'A level from 0 to 100, or a word such as `warn` or `debug`',
  'mca-components': 'Components with commas between, or `^` and those to leave out',
  'intel-switch': '`1`, `on`, `yes` or `enable`; `0`, `off`, `no` or `disable`',
  'intel-pin-switch': '`1`, `on`, `yes` or `enable`; `0`, `off`, `no` or `disable`',
  'intel-presets': 'An id',
  'nccl-integer': 'A whole number',
};

/** Where the libraries describe the parameters that we only list. */
const LISTINGS: Partial<Record<Parameter['library'], string>> = {
  ucx: '`ucx_info -f` describes it.',
  openmpi: "`ompi_info --all` describes it, or `prte_info --all` if it is the launcher's.",
  intelmpi: '`impi_info -e -a` lists it.',
};

/** All that is known about a parameter, for a hover and for `rankwise explain`. */
export function parameterMarkdown(parameter: Parameter, context: Pick<GrammarContext, 'device'> = {}): string {
  const heading = `**${inlineCode(shortName(parameter.name))}** · ${escapeMarkdown(kindOf(parameter))}`;
  return paragraphs(heading, parameterBody(parameter, context));
}

/** The same without its heading. */
export function parameterBody(parameter: Parameter, context: Pick<GrammarContext, 'device'> = {}): string {
  const record = fittedTo(context, parameter);
  const description = record.description ?? (record.status ? undefined : LISTINGS[parameter.library]);
  return paragraphs(
    description && prose(description),
    statusOf(record),
    labelled('Values', acceptedValues(record)),
    valueList(record),
    factsOf(record),
    record.discrepancy && labelled("Where the maker's page and the source differ", record.discrepancy),
    record.source && `[Source](${record.source})`,
  );
}

/** The form of its values in words, with code in backticks. */
export function acceptedValues(record: ParameterRecord): string | undefined {
  const form = record.type !== undefined && Object.hasOwn(SYNTAXES, record.type) ? SYNTAXES[record.type] : undefined;
  const range = rangePhrase(record);
  if (record.syntax) return record.max === undefined ? record.syntax : `${record.syntax} Numbers run ${range}.`;
  const multiple = record.multipleOf && `that is a multiple of ${record.multipleOf}`;
  return form && `${[form, range, multiple, record.unit && `(${record.unit})`].filter(Boolean).join(' ')}.`;
}

/** An MCA parameter goes by its name after `--mca`. */
export function shortName(name: string): string {
  return splitMcaName(name)?.name ?? name;
}

function kindOf({ name, library }: Parameter): string {
  return `${LIBRARIES[library].title}${splitMcaName(name) ? ', MCA parameter' : ''}`;
}

function statusOf({ status, replacement }: ParameterRecord): string | undefined {
  if (!status) return undefined;
  const names = (replacement?.names ?? []).map((name) => code(shortName(name)));
  const advice = replacement?.advice ?? (names.length > 0 ? `Set ${listed(names, 'and')} instead` : 'Leave it out');
  return labelled(status === 'renamed' ? 'Old name' : 'No longer read', `${advice}.`);
}

function valueList(record: ParameterRecord): string {
  const algorithms = record.type === 'ucg-plan' ? planTargetOf(record.name)?.table?.algorithms : undefined;
  const choices = algorithms
    ? Object.entries(algorithms).map(([id, each]) => [`I:${id}`, `${each.name}. ${conditionsOf(each)}`.trim()] as const)
    : Object.entries(record.values ?? {});
  if (choices.every(([, meaning]) => !meaning)) return choices.map(([value]) => inlineCode(value)).join(', ');
  return choices.map(([value, meaning]) => `- ${inlineCode(value)}${meaning ? `: ${prose(meaning)}` : ''}`).join('\n');
}

function factsOf(record: ParameterRecord): string {
  const fallback = [record.default !== undefined && `${code(String(record.default))}.`, record.defaultNote];
  return paragraphs(
    labelled('Default', fallback.filter(Boolean).join(' ')),
    labelled('Advised', record.advised && adviceOf(record.advised)),
    labelled('Examples', record.examples?.map((example) => code(String(example))).join(', ')),
    labelled('Read by', record.algorithms && readersOf(record.algorithms)),
    labelled('Interacts with', record.related?.map((name) => code(shortName(name))).join(', ')),
    labelled('Versions', record.versions),
    labelled('Products', record.products?.join(', ')),
  );
}

function adviceOf({ min, max, note }: Advice): string {
  const most = typeof max === 'string' ? `the number of ${max}` : max;
  const upTo = most === undefined ? undefined : `${min === undefined ? 'Up' : min} to ${most}.`;
  return [upTo ?? (min !== undefined && `${min} or more.`), note].filter(Boolean).join(' ');
}

function readersOf(algorithms: AlgorithmIds): string {
  const phrases = Object.entries(algorithms).map(([collective, ids]) => {
    const named = ids.map((id) => `${id} (${algorithmTable(collective)?.algorithms[id]?.name ?? 'unlisted'})`);
    return ids.length === 0 ? `no ${collective} algorithm` : `${collective} ${listed(named, 'and')}`;
  });
  return `${phrases.join('; ')}.`;
}

function labelled(label: string, text: string | undefined): string | undefined {
  return text ? `**${label}:** ${prose(text)}` : undefined;
}
