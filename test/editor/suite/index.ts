import Mocha from 'mocha';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** In this order: the first needs an editor in which no launch file has been opened yet. */
const SUITES = ['start-up', 'story', 'documents', 'tasks'];

/** The editor calls this. */
export async function run(): Promise<void> {
  const mocha = new Mocha({ timeout: 90_000, slow: 20_000, color: false });
  for (const name of SUITES) mocha.addFile(join(__dirname, `${name}.js`));
  const stats = await new Promise<Mocha.Stats>((resolve) => {
    const runner = mocha.run(() => resolve(runner.stats!));
  });
  writeFileSync(process.env.RANKWISE_TEST_RESULT!, JSON.stringify(stats));
  if (stats.failures > 0) throw new Error(`${stats.failures} tests failed in the editor.`);
}
