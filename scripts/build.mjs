// Builds dist/: the CLI, the language server, the extension and its map. `--debug` keeps the bundles readable.
import { build } from 'esbuild';
import { writeFile } from 'node:fs/promises';
import { nodeBundle, partBundle, PARTS } from './bundling.mjs';
import { thirdPartyNotices } from './notices.mjs';

const output = { outdir: 'dist', metafile: true, minify: !process.argv.includes('--debug'), legalComments: 'none' };
const browserBundle = { bundle: true, format: 'iife', target: 'chrome108', logLevel: 'warning' };

const bundles = [
  ...Object.entries(PARTS).map(([name, source]) => [partBundle, source, name]),
  [nodeBundle, 'client/src/extension.ts', 'extension'],
  [browserBundle, 'client/src/map/page/main.ts', 'map'],
  [browserBundle, 'client/src/map/page/map.css', 'map'],
];

const results = await Promise.all(
  bundles.map(([options, source, name]) => build({ ...options, ...output, entryPoints: { [name]: source } })),
);
const bundledFiles = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
await writeFile('dist/THIRD-PARTY-NOTICES.txt', await thirdPartyNotices(bundledFiles));
