import { cpSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { run } from './run.js';

const OURS = ['', '/engine', '/storybook'];
const COMMON_JS = ['react', 'react/jsx-runtime'];
const PEERS = [...COMMON_JS, 'three', '@react-three/fiber', '@react-three/drei'];

/**
 * Makes a page in the app's `dist` that loads our files just as they are published, by an import map. Only the peers
 * and the app's JSX are built, into the kind of modules that a CDN serves.
 */
export async function buildWithImportMap(app: string): Promise<void> {
  const require = createRequire(join(app, 'package.json'));
  const input: Record<string, string> = { main: 'src/with-stage.jsx' };
  const imports: Record<string, string> = {};
  PEERS.forEach((name, i) => {
    const names = COMMON_JS.includes(name) ? `{ ${Object.keys(require(name))} }` : '*';
    input[`peer${i}`] = `src/peer${i}.js`;
    imports[name] = `/peer${i}.js`;
    writeFileSync(join(app, `src/peer${i}.js`), `export ${names} from '${name}';`);
  });
  const rolldownOptions = {
    input,
    external: OURS.map((path) => `react-three-bodies${path}`),
    preserveEntrySignatures: 'strict',
    output: { entryFileNames: '[name].js' },
  };
  writeFileSync(
    join(app, 'peers.config.js'),
    `export default ${JSON.stringify({ build: { rolldownOptions } })};`,
  );
  await run(app, 'node', 'node_modules/vite/bin/vite.js', 'build', '--config', 'peers.config.js');

  cpSync(join(app, 'node_modules/react-three-bodies/dist'), join(app, 'dist/ours'), { recursive: true });
  for (const path of OURS) imports[`react-three-bodies${path}`] = `/ours${path}/index.js`;
  writeFileSync(
    join(app, 'dist/index.html'),
    `<!doctype html>
    <script type="importmap">${JSON.stringify({ imports })}</script>
    <div id="root"></div>
    <script type="module" src="/main.js"></script>`,
  );
}
