import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inject } from 'vitest';
import { ROOT } from '../api/compiler.js';
import { examplesIn } from '../api/examples.js';
import { run } from './run.js';

export const manifest: Record<'devDependencies' | 'peerDependencies', Record<string, string>> = JSON.parse(
  readFileSync(join(ROOT, 'package.json'), 'utf8'),
);

/** What an app has beside our package, at the versions that we develop with. */
export const NEWEST = Object.fromEntries(
  [
    ...Object.keys(manifest.peerDependencies),
    ...['react-dom', '@react-three/test-renderer', '@types/react', '@types/three', 'vite', 'vitest'],
  ].map((name) => [name, manifest.devDependencies[name]]),
);

/** Copies `app/` out of the checkout, around the README's first example. Returns its folder. */
export function newApp(name: string): string {
  const app = join(inject('scratch'), name);
  cpSync(join(import.meta.dirname, 'app'), app, { recursive: true });
  writeFileSync(join(app, 'src/example.tsx'), examplesIn('README.md')[0].code);
  writeFileSync(join(app, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  return app;
}

/** Installs our package from `source`, a path or URL, and the others from the registry. */
export async function install(app: string, source: string, versions: Record<string, string>): Promise<void> {
  const others = Object.entries(versions).map(([name, version]) => `${name}@${version}`);
  await run(app, 'npm', 'install', '--strict-peer-deps', '--no-audit', '--prefer-offline', source, ...others);
}

/** Unpacks the tarball and borrows the checkout's other packages, which needs no network. */
export async function installOffline(app: string): Promise<void> {
  const ours = join(app, 'node_modules/react-three-bodies');
  mkdirSync(ours, { recursive: true });
  await run(ours, 'tar', '-xzf', inject('tarball'), '--strip-components=1');
  for (const name of Object.keys(NEWEST)) {
    const link = join(app, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), link, 'junction');
  }
}
