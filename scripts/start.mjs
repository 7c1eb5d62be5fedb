// `npm start`: checks the examples, launches one if an MPI is installed, and packages the extension.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import which from 'which';

const FIRST_JOB = 'examples/local/job.sh';
const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));

rankwise('check', 'examples');
rankwise('plan', FIRST_JOB, '--topology', 'local');
if (which.sync('mpirun', { nothrow: true })) rankwise('run', FIRST_JOB);
else console.log('\nNo mpirun is on PATH, so nothing was launched. On Debian or Ubuntu: apt install openmpi-bin');

step('npm run package', process.execPath, [process.env.npm_execpath, 'run', 'package', '--ignore-scripts', '--silent']);
console.log(`
To install the extension:    code --install-extension ${name}-${version}.vsix
To install the command:      npm install --global "$(npm pack --silent)"`);

function rankwise(...args) {
  step(`rankwise ${args.join(' ')}`, process.execPath, ['dist/rankwise.js', ...args]);
}

function step(shown, program, args) {
  console.log(`\n$ ${shown}`);
  // A fresh container has only root, which Open MPI refuses unless told twice.
  const env = { ...process.env, OMPI_ALLOW_RUN_AS_ROOT: '1', OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: '1' };
  const { status } = spawnSync(program, args, { stdio: 'inherit', env });
  if (status !== 0) process.exit(status ?? 1);
}
