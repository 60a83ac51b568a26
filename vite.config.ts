import { fileURLToPath } from 'node:url';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import type { BrowserConfigOptions } from 'vitest/node';
import { findBrowser } from './scripts/browser.mjs';
import { comparePictures } from './tests/stories/compare-pictures.js';

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

/** Software WebGL draws the same picture whatever graphics card the machine has. */
const inChromium = (): BrowserConfigOptions => ({
  enabled: true,
  headless: true,
  screenshotFailures: false,
  viewport: { width: 800, height: 500 },
  instances: [{ browser: 'chromium' }],
  provider: playwright({
    launchOptions: {
      executablePath: findBrowser(),
      args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
    },
  }),
});

export default defineConfig({
  resolve: {
    alias: {
      'react-three-bodies/engine': source('engine/index.ts'),
      'react-three-bodies/storybook': source('storybook/index.ts'),
      'react-three-bodies': source('index.ts'),
    },
  },
  // Found late, these would make Vite reload the page in the middle of a test.
  optimizeDeps: {
    include: [
      'axe-core',
      'react',
      'react/jsx-dev-runtime',
      'react-dom',
      'react-dom/client',
      'three',
      'three/addons/libs/meshopt_decoder.module.js',
      'three/addons/loaders/DRACOLoader.js',
      'three/addons/loaders/GLTFLoader.js',
      'three/addons/utils/SkeletonUtils.js',
      'three/webgpu',
      '@react-three/fiber',
      '@react-three/drei',
      '@storybook/react-vite',
      'storybook/preview-api',
      'storybook/test',
    ],
  },
  test: {
    testTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['tests/**/*.test.{ts,tsx}'],
          exclude: ['tests/browser', 'tests/stories', 'tests/bench'],
          // Vitest would leave a core free, which is half of a small machine.
          maxWorkers: '100%',
          sequence: { groupOrder: 0 },
        },
      },
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['tests/browser/**/*.test.{ts,tsx}'],
          browser: inChromium(),
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
      {
        extends: true,
        test: {
          name: 'stories',
          include: ['tests/stories/**/*.test.{ts,tsx}'],
          browser: {
            ...inChromium(),
            expect: {
              toMatchScreenshot: {
                comparators: { nearby: comparePictures },
                // One baseline serves every platform.
                resolveScreenshotPath: ({ root, arg, ext }) => `${root}/tests/stories/baselines/${arg}${ext}`,
              },
            },
          },
          testTimeout: 180_000,
          fileParallelism: false,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
