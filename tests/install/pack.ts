import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { ROOT } from '../api/compiler.js';
import { run } from './run.js';

declare module 'vitest' {
  interface ProvidedContext {
    scratch: string;
    tarball: string;
  }
}

/** Packs the checkout into a folder outside it. TARBALL names a package to test instead. */
export default async function pack(project: TestProject): Promise<() => void> {
  const scratch = mkdtempSync(join(tmpdir(), 'react-three-bodies-installs-'));
  if (!process.env.TARBALL) await run(ROOT, 'npm', 'pack', '--pack-destination', scratch);
  project.provide('scratch', scratch);
  project.provide('tarball', process.env.TARBALL ?? join(scratch, readdirSync(scratch)[0]));
  return () => rmSync(scratch, { recursive: true });
}
