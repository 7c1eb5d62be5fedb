import { defineConfig } from 'vitest/config';
import { yamlModule } from './scripts/bundling.mjs';
import { SkipReporter } from './test/support/skip-reporter.mjs';

export default defineConfig({
  plugins: [{ name: 'yaml', transform: (text, id) => (id.endsWith('.yaml') ? yamlModule(text) : undefined) }],
  test: {
    include: ['test/**/*.test.ts'],
    reporters: ['default', new SkipReporter()],
    // The core keeps no state between calls, so test files can share one load of it.
    isolate: false,
    experimental: { fsModuleCache: true, fsModuleCachePath: 'out/vitest' },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
