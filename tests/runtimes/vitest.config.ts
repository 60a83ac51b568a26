import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

// These need other JavaScript engines' shells, so they run apart from `npm test`.
export default defineConfig({
  resolve: {
    alias: { 'react-three-bodies/engine': join(import.meta.dirname, '../../dist/engine/index.js') },
  },
  test: {
    root: import.meta.dirname,
    include: ['*.check.ts'],
    reporters: 'verbose',
    hookTimeout: 900_000,
  },
});
