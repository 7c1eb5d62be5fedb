import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { readOmpiListing, readPrteListing } from '../../../scripts/catalog/mca-listing';
import { mergeReleases } from '../../../scripts/catalog/merge';
import { readUcxListing } from '../../../scripts/catalog/ucx-listing';
import { createCatalog } from '../../../server/src/catalog/catalog';
import { describeNeeding, tool } from '../../support/programs';

const UCX_INFO = ['ucx_info', tool('openmpi5', 'ucx_info')];

it("reads UCX's listing, with inherited and retired names, and without this machine's folders", () => {
  const listing = [
    '#\n# Some help\n#\n# syntax:    unsigned integer\n# inherits:  UCX_LEN\n#\nUCX_A_LEN=4',
    '#\n# syntax:    unsigned integer\n# inherits:  UCX_LEN\n#\nUCX_B_LEN=8',
    '#\n# syntax:    string\n#\nUCX_DIR=/usr/lib/ucx',
    '#\n# syntax:    N/A\n#\nUCX_OLD (deprecated)',
  ];
  expect(readUcxListing(listing.join('\n\n'))).toEqual([
    { name: 'UCX_A_LEN', type: 'ucx-unsigned', default: '4', related: ['UCX_LEN'] },
    { name: 'UCX_B_LEN', type: 'ucx-unsigned', default: '8', related: ['UCX_LEN'] },
    { name: 'UCX_DIR' },
    { name: 'UCX_OLD', status: 'removed' },
    { name: 'UCX_LEN', type: 'ucx-unsigned' },
  ]);
});

it('reads the MCA listings, and takes no default from a params file', () => {
  const lines = [
    ...['value:^tcp', 'source:file (site.conf:1)', 'type:string'].map((field) => `btl:${field}`),
    ...['value:on', 'source:default', 'enumerator:value:1:on', 'type:int'].map((field) => `btl_mode:${field}`),
  ];
  expect(readOmpiListing(lines.map((line) => `mca:btl:base:param:${line}`).join('\n'))).toEqual([
    { name: 'OMPI_MCA_btl', type: 'mca-components' },
    { name: 'OMPI_MCA_btl_mode', type: 'mca-enum', values: { on: '1' }, default: 'on' },
  ]);
  expect(readPrteListing('MCA plm: "plm_x" (current value: "false",\n   data source: default, type: bool)')).toEqual([
    { name: 'PRTE_MCA_plm_x', type: 'mca-bool', default: 'false' },
  ]);
});

it('merges releases into records that accept what either accepts', () => {
  const older = { A: 'ucx-ternary', B: 'ucx-bool', C: 'ucx-size' };
  const newer = { A: 'ucx-bool', B: 'ucx-size' };
  const releases = Object.entries({ older, newer }).map(([title, types]) => ({
    title,
    records: Object.entries(types).map(([name, type]) => ({ name, type })),
  }));
  expect(mergeReleases(releases)).toEqual([
    { name: 'A', type: 'ucx-ternary' },
    { name: 'B' },
    { name: 'C', type: 'ucx-size', versions: 'older' },
  ]);
});

describeNeeding(UCX_INFO, "UCX's own parser", () => {
  const catalog = createCatalog();

  it.each([
    ['UCX_UNIFIED_MODE', ['Y', 'on', 'ON', 'true', '']],
    ['UCX_MEMTYPE_CACHE', ['maybe', 'auto']],
    ['UCX_MAX_RNDV_RAILS', ['2x', '0x2', 'inf', 'auto']],
    ['UCX_ZCOPY_THRESH', ['8KB', '8kbytes', '8KiB', '1.5k', '0x100']],
    ['UCX_RNDV_THRESH', ['8k,inter:1m', 'intra:8k', 'node:8k,4k']],
    ['UCX_KEEPALIVE_INTERVAL', ['1e3', '5msec', '5sec', '5S', '1h']],
  ])('rejects a value of %s in every release just when we call it an error', (name, values) => {
    const rejects = (program, value) =>
      spawnSync(program, ['-c'], { encoding: 'utf8', env: { [name]: value, PATH: process.env.PATH } }).stdout.includes(
        'UCX  ERROR',
      );
    const { grammar } = catalog.find(name);
    const errors = values.filter((value) =>
      grammar.check(value, { dialects: [] }).some(({ severity }) => severity === 'error'),
    );
    expect(errors).toEqual(values.filter((value) => UCX_INFO.every((program) => rejects(program, value))));
  });
});
