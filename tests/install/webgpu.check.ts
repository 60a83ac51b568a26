import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../api/compiler.js';
import { newApp } from './new-app.js';
import { run } from './run.js';

// The oldest that we allow it on, and each side of the changes that `instance-shaders.ts` knows of.
test.for(['0.173', '0.179', '0.180', '0.185', '0.186'])(
  'WebGPURenderer draws what WebGLRenderer does, on three %s',
  async (version) => {
    const app = newApp(`three-${version}`);
    await run(app, 'npm', 'install', '--no-audit', '--prefer-offline', `three@${version}`);
    const vitest = join(ROOT, 'node_modules/vitest/vitest.mjs');
    const config = join(import.meta.dirname, 'webgpu.config.ts');
    const report = await run(app, 'node', vitest, 'run', '--config', config, '--reporter', 'verbose');
    expect(report).toMatch(/Tests.*passed/);
    expect(report).toContain(`on three ${version}`);
  },
);
