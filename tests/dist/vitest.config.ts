import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const path = (relative: string): string => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

/** Allocation depends on how V8 optimises the code, so it is tested on `dist`, loaded by Node as an app loads it. */
export default defineConfig({
  root: path('.'),
  resolve: { alias: [{ find: /^react-three-bodies(\/\w+)?$/, replacement: `${path('dist')}$1/index.js` }] },
  test: {
    testTimeout: 120_000,
    server: { deps: { external: [new RegExp(`^${path('dist')}/`)] } },
    include: ['tests/dist/garbage.ts'],
  },
});
