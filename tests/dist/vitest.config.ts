import { fileURLToPath } from 'node:url';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import base from '../../vite.config.js';

const path = (relative: string): string => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

const browser = (base.test!.projects as TestProjectInlineConfiguration[]).find(
  ({ test }) => test!.name === 'browser',
)!;

/** Runs the tests that use only public names against `dist`, where internal names are short. */
export default defineConfig({
  root: path('.'),
  resolve: {
    alias: [
      { find: /^react-three-bodies(\/\w+)?$/, replacement: `${path('dist')}$1/index.js` },
      { find: /^(?:\.\.\/)+src(\/engine)?\/index\.js$/, replacement: `${path('dist')}$1/index.js` },
    ],
  },
  optimizeDeps: base.optimizeDeps,
  test: {
    testTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          // Node loads it as a user's app would, which is also much faster.
          server: { deps: { external: [new RegExp(`^${path('dist')}/`)] } },
          include: [
            'tests/dist/same-results.tsx',
            'tests/dist/garbage.ts',
            'tests/engine/placement/*.test.ts',
            'tests/engine/queries/*queries.test.ts',
            'tests/engine/world/{events,fast-bodies,joints,motion}.test.ts',
            'tests/react/*.test.tsx',
          ],
          exclude: ['tests/react/{entry,hot-reload}.test.tsx'],
        },
      },
      {
        extends: true,
        test: {
          ...browser.test,
          include: ['tests/browser/**/{components,drag-modes,gestures,measuring}.test.tsx'],
        },
      },
    ],
  },
});
