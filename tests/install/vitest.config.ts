import { defineConfig } from 'vitest/config';

// These pack and install the package, so they run apart from `npm test`.
export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ['*.check.ts'],
    globalSetup: 'pack.ts',
    fileParallelism: false,
    reporters: 'verbose',
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
