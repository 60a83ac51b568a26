import { join } from 'node:path';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { findBrowser } from '../../scripts/browser.mjs';
import base from '../../vite.config.js';

const app = process.cwd();
const build = (file: string): string => join(app, 'node_modules/three/build', file);
const SOFTWARE_WEBGL = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
];

/** Runs the checkout's tests of `WebGPURenderer` on the three of the app that it is started in. */
export default defineConfig({
  root: join(import.meta.dirname, '../..'),
  cacheDir: join(app, 'cache'),
  resolve: {
    alias: {
      ...base.resolve!.alias,
      'three/webgpu': build('three.webgpu.js'),
      three: build('three.module.js'),
    },
  },
  optimizeDeps: {
    include: ['react', 'react/jsx-dev-runtime', '@react-three/fiber', 'three', 'three/webgpu'],
  },
  test: {
    include: ['tests/browser/webgpu/*.test.tsx'],
    testTimeout: 300_000,
    fileParallelism: false,
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      instances: [{ browser: 'chromium' }],
      provider: playwright({
        launchOptions: { executablePath: findBrowser(), args: [...SOFTWARE_WEBGL, ...SOFTWARE_WEBGPU] },
      }),
    },
  },
});
