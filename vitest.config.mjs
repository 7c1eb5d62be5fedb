import { defineConfig } from 'vitest/config';
import { yamlModule } from './scripts/bundling.mjs';

export default defineConfig({
  plugins: [{ name: 'yaml', transform: (text, id) => (id.endsWith('.yaml') ? yamlModule(text) : undefined) }],
  test: {
    include: ['test/**/*.test.ts'],
    // The core keeps no state between calls, so test files can share one load of it.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
