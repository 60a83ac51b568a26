import { pathToFileURL } from 'node:url';
import { expect, inject, test } from 'vitest';
import { ROOT } from '../api/compiler.js';
import { buildWithVite, simulateInNode, visitBuild } from './app-checks.js';
import { install, newApp, NEWEST } from './new-app.js';

// Only the Storybook entry needs drei, so these apps go without.
const { '@react-three/drei': drei, ...WITHOUT_DREI } = NEWEST;

const SOURCES = {
  tarball: inject('tarball'),
  // npm clones the last commit and builds it, so uncommitted changes are not in this one.
  git: `git+${pathToFileURL(ROOT).href.replace(/\/$/, '')}`,
};

test.for(['tarball', 'git'] as const)(
  "installed from %s, the README's example builds and runs",
  async (name) => {
    const app = newApp(name);
    await install(app, SOURCES[name], WITHOUT_DREI);
    await buildWithVite(app);
    expect(await visitBuild(app)).toEqual(await simulateInNode(app, 'react-three-bodies'));
  },
);
