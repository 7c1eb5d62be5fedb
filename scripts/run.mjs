// Runs one of the TypeScript tools in this folder: node scripts/run.mjs TOOL.ts [ARGUMENT]...
import { build } from 'esbuild';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { nodeBundle } from './bundling.mjs';

const tool = process.argv[2];
const outfile = resolve('out', tool.replace(/\.ts$/, '.mjs'));
await build({ ...nodeBundle, entryPoints: [tool], outfile, format: 'esm', target: 'node20', packages: 'external' });
process.argv.splice(1, 2, outfile);
await import(pathToFileURL(outfile).href);
