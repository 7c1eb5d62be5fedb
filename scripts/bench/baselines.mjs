// Builds the servers that start-up is compared with: node scripts/bench/baselines.mjs FOLDER
import { build } from 'esbuild';
import { join } from 'node:path';
import { nodeBundle, partBundle, PARTS, yamlModule } from '../bundling.mjs';

const EMPTY_SERVER = `
  import { createConnection } from 'vscode-languageserver/node';
  const connection = createConnection();
  connection.onInitialize(() => ({ capabilities: {} }));
  connection.listen();
`;
const PARAMETER_FILE = /catalog.(parameters.[\w-]+|generated.\w+|ascend.(parameters|runtime|torch-npu))\.yaml$/;

const withoutParameters = {
  name: 'without-parameters',
  setup(bundler) {
    bundler.onLoad({ filter: PARAMETER_FILE }, () => ({ contents: yamlModule('parameters: []') }));
  },
};

const folder = process.argv[2];
await build({
  ...nodeBundle,
  stdin: { contents: EMPTY_SERVER, resolveDir: '.' },
  outfile: join(folder, 'empty', 'server.js'),
  minify: true,
});
await build({
  ...partBundle,
  plugins: [withoutParameters, ...partBundle.plugins],
  entryPoints: PARTS,
  outdir: join(folder, 'no-catalogue'),
  minify: true,
});
