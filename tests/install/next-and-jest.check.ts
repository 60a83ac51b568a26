import { spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { simulateInNode } from './app-checks.js';
import { install, newApp, NEWEST } from './new-app.js';
import { run, USER_ENV } from './run.js';
import { visit } from './visit.js';

const NEXT = 'node_modules/next/dist/bin/next';
const app = newApp('next-and-jest');

beforeAll(() =>
  install(app, inject('tarball'), {
    ...NEWEST,
    next: '16.5.3',
    typescript: '6',
    '@types/node': '20',
    jest: '30.5.2',
    'jest-environment-jsdom': '30',
    '@babel/preset-env': '7',
    '@babel/preset-react': '7',
  }),
);

/** Serves the built app until the test ends, and returns its address. */
function startNext(): Promise<string> {
  const args = [NEXT, 'start', '--hostname', '127.0.0.1', '--port', '0'];
  const server = spawn('node', args, { cwd: app, env: USER_ENV, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void server.kill());
  return new Promise((resolve, reject) => {
    server.stdout.on('data', (text) => {
      const address = /http:\/\/127\.0\.0\.1:\d+/.exec(String(text));
      if (address) resolve(address[0]);
    });
    server.on('exit', (code) => reject(new Error(`Next.js ended with code ${code}.`)));
  });
}

test.for(['node', 'jsdom'])(
  'R14: a scene runs in CommonJS Jest with no mocks, in its %s environment',
  async (name) => {
    const report = await run(app, 'node', 'node_modules/jest/bin/jest.js', '--json', `--env=${name}`);
    expect(JSON.parse(report)).toMatchObject({ numPassedTests: 2, numFailedTests: 0 });
  },
);

test('R14: a Next.js App Router page renders on the server, hydrates and simulates', async () => {
  const example = join(app, 'src/example.tsx');
  writeFileSync(example, `'use client';\n${readFileSync(example, 'utf8')}`);
  await run(app, 'node', NEXT, 'build');
  const address = await startNext();
  const inNode = await simulateInNode(app, 'react-three-bodies/engine');

  const html = await (await fetch(address)).text();
  expect(html).toContain(`<p>${inNode.hash}</p>`);
  expect(html.match(/<canvas/g)).toHaveLength(2);
  expect(await visit(address)).toEqual(inNode);
});
