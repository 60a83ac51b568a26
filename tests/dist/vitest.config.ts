import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const path = (relative: string): string => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

/** Allocation and download depend on the built code, so they are tested on `dist`, loaded as an app loads it. */
export default defineConfig({
  root: path('.'),
  resolve: { alias: [{ find: /^react-three-bodies(\/\w+)?$/, replacement: `${path('dist')}$1/index.js` }] },
  test: {
    testTimeout: 120_000,
    server: { deps: { external: [new RegExp(`^${path('dist')}/`)] } },
    include: ['tests/dist/{bundle,garbage,warnings}.ts'],
    fileParallelism: false,
  },
});
