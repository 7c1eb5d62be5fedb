import { createCatalog } from '../../server/src/catalog/catalog';
import { LIBRARIES, type LibraryId } from '../../server/src/catalog/libraries';
import type { Parameter } from '../../server/src/catalog/parameter';
import { transports } from '../../server/src/catalog/ucx/transports';
import { inlineCode, paragraphs, prose } from '../../server/src/features/markdown';
import { acceptedValues, parameterBody } from '../../server/src/features/parameter-text';
import { groupBy } from '../../server/src/text/collections';

export const REFERENCE_FOLDER = 'docs/parameters/generated';

const NOTICE = '<!-- Written from the catalogue by `npm run generate:parameter-docs`. -->';

/** The text of each page of the parameter reference, by file name. */
export function referencePages(): Map<string, string> {
  const byLibrary = groupBy(createCatalog().all(), ({ library }) => library);
  return new Map(Array.from(byLibrary, ([library, parameters]) => [`${library}.md`, pageOf(library, parameters)]));
}

function pageOf(library: LibraryId, parameters: readonly Parameter[]): string {
  const sorted = [...parameters].sort((first, second) => (first.name < second.name ? -1 : 1));
  const groups = groupBy(sorted, ({ status, description }) => status ?? (description ? 'described' : 'listed'));
  const oldNames = [...(groups.get('renamed') ?? []), ...(groups.get('removed') ?? [])];
  const page = paragraphs(
    NOTICE,
    `# ${LIBRARIES[library].title} parameters`,
    ...(groups.get('described') ?? []).map((parameter) => `## ${parameter.name}\n\n${parameterBody(parameter)}`),
    library === 'ucx' && table('Transports', ['Name in `UCX_TLS`', 'Meaning'], [...transports()].map(transportRow)),
    table('Other names', ['Name', 'Values', 'Default'], (groups.get('listed') ?? []).map(listedRow)),
    table('Old names', ['Name', 'Still read', 'Instead'], oldNames.map(oldRow)),
  );
  return `${page}\n`;
}

function transportRow([name, { meaning }]: [string, { meaning: string }]): string[] {
  return [inlineCode(name), prose(meaning)];
}

function listedRow(parameter: Parameter): string[] {
  const words = Object.keys(parameter.values ?? {}).map(inlineCode);
  const values =
    words.length > 0 && !parameter.type?.endsWith('pairs') ? words.join(', ') : prose(acceptedValues(parameter) ?? '');
  return [
    inlineCode(parameter.name),
    values,
    parameter.default === undefined ? '' : inlineCode(String(parameter.default)),
  ];
}

function oldRow({ name, status, replacement }: Parameter): string[] {
  const instead = replacement?.advice ? prose(replacement.advice) : replacement?.names?.map(inlineCode).join(', ');
  return [inlineCode(name), status === 'renamed' ? 'yes' : 'no', instead ?? ''];
}

function table(title: string, header: readonly string[], rows: readonly (readonly string[])[]): string | undefined {
  if (rows.length === 0) return undefined;
  const lines = [header, header.map(() => '---'), ...rows].map(
    (cells) => `| ${cells.map((cell) => cell.replace(/(?<!\\)\|/g, '\\|')).join(' | ')} |`,
  );
  return `## ${title}\n\n${lines.join('\n')}`;
}
