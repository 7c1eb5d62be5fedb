// Measures Rankwise beside its peers: npm run bench [-- SUITE...]. docs/performance.md gives the method.
import { cpus, loadavg } from 'node:os';
import { benchEditing, benchStart, benchTyping } from './editor';
import { benchPlan } from './plan';
import { benchReorder } from './reorder';
import { holds, printable, type Row } from './row';
import { benchRun } from './run';
import { benchScaling } from './scaling';

const SUITES: Readonly<Record<string, () => Row[] | Promise<Row[]>>> = {
  editing: benchEditing,
  start: benchStart,
  typing: benchTyping,
  plan: benchPlan,
  scaling: benchScaling,
  reorder: benchReorder,
  run: benchRun,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
for (const name of names) {
  const suite = SUITES[name];
  if (!suite) throw new Error(`There is no suite ${name}. Choose among ${Object.keys(SUITES).join(', ')}.`);
  console.log(`\n${name}: Node ${process.version}, ${cpus().length} CPUs, load ${loadavg()[0]?.toFixed(1) ?? ''}`);
  const rows = await suite();
  console.table(Object.fromEntries(rows.map((row) => [row.work, printable(row)])));
  if (!rows.every(holds)) process.exitCode = 1;
}
