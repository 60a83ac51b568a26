import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import base from '../../vite.config.js';

const app = process.cwd();
const build = (file: string): string => join(app, 'node_modules/three/build', file);
const [, browser] = base.test!.projects as { test: object }[];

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
  test: { ...browser.test, include: ['tests/browser/webgpu/*.test.tsx'], testTimeout: 300_000 },
});
