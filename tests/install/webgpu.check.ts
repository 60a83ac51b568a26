import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { ROOT } from '../api/compiler.js';
import { newApp, NEWEST } from './new-app.js';
import { run } from './run.js';

const VITEST = [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--reporter', 'verbose'];
const CONFIG = join(import.meta.dirname, 'webgpu.config.ts');

// The oldest that the docs name, each side of the changes that `instance-shaders.ts` knows of, and the newest.
describe.for(['0.173', '0.179', '0.180', '0.185', '0.186', NEWEST.three])('three %s', (version) => {
  const app = newApp(`three-${version}`);
  beforeAll(() => run(app, 'npm', 'install', '--no-audit', '--prefer-offline', `three@${version}`));

  test.for(['WebGL', 'WebGPU'])(
    'WebGPURenderer draws what WebGLRenderer does, on its %s back end',
    async (backend) => {
      const report = await run(app, 'node', ...VITEST, '--config', CONFIG, '--mode', backend);
      expect(report).toMatch(/Tests.*passed/);
      expect(report).toContain(`on three 0.${version.split('.')[1]},`);
    },
  );
});
