// Regenerates the catalogue's UCX and MCA names, types and defaults from the installed tools' own listings.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { Document, isMap, type YAMLSeq } from 'yaml';
import type { ParameterFile, ParameterRecord } from '../../server/src/catalog/parameter';
import { readOmpiListing, readPrteListing } from './mca-listing';
import { mergeReleases } from './merge';
import { readUcxListing } from './ucx-listing';

const NEWER_TOOLS = '.tools/openmpi5/bin';
const OUTPUT = 'server/src/catalog/generated';

const ucx = ['ucx_info', `${NEWER_TOOLS}/ucx_info`].map((tool) => ({
  title: `UCX ${releaseOf(tool, '-v')}`,
  records: readUcxListing(run(tool, '-f', '-a')),
}));
const openMpi = ['ompi_info', `${NEWER_TOOLS}/ompi_info`].map((tool) => ({
  title: `Open MPI ${releaseOf(tool, '--version')}`,
  records: readOmpiListing(run(tool, '--all', '--parsable')),
}));
const prte = readPrteListing(run(`${NEWER_TOOLS}/prte_info`, '--all'));
const versions = openMpi.at(-1)?.title;

write('ucx.yaml', mergeReleases(ucx), {
  library: 'ucx',
  source: 'https://github.com/openucx/ucx/wiki/UCX-environment-parameters',
  badValue: { severity: 'error', consequence: 'UCX does not start' },
});
write('mca.yaml', [...mergeReleases(openMpi), ...prte.map((record) => ({ ...record, versions }))], {
  library: 'openmpi',
  source: 'https://docs.open-mpi.org/en/v5.0.x/mca.html',
});

/** The tools print current values, so they get no settings of ours. */
function run(tool: string, ...words: string[]): string {
  return execFileSync(tool, words, { encoding: 'utf8', env: { PATH: process.env.PATH, HOME: '/nonexistent' } });
}

function releaseOf(tool: string, option: string): string {
  const [release] = /\d+\.\d+/.exec(run(tool, option)) ?? [];
  if (release === undefined) throw new Error(`${tool} ${option} prints no version.`);
  return release;
}

function write(file: string, records: readonly ParameterRecord[], defaults: ParameterFile['defaults']): void {
  const parameters = [...records].sort((first, second) => (first.name < second.name ? -1 : 1));
  const document = new Document({ defaults, parameters } satisfies ParameterFile, { aliasDuplicateObjects: false });
  document.commentBefore = ' Written by `npm run generate:listings`. Descriptions belong in ../parameters/.';
  for (const record of (document.get('parameters') as YAMLSeq).items) if (isMap(record)) record.flow = true;
  writeFileSync(`${OUTPUT}/${file}`, document.toString({ lineWidth: 0 }));
  console.log(`${OUTPUT}/${file}: ${parameters.length} parameters`);
}
