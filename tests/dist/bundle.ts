import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';
import { expect, test } from 'vitest';

const library = fileURLToPath(new URL('../../dist/index.js', import.meta.url));

/** The files of the library that an app with these imports downloads code from. */
async function filesFor(names: string): Promise<string> {
  const { output } = (await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [
      {
        name: 'app',
        resolveId: (id) => (id === 'app' ? id : null),
        load: (id) => (id === 'app' ? `export { ${names} } from ${JSON.stringify(library)};` : null),
      },
    ],
    build: {
      write: false,
      rolldownOptions: {
        input: 'app',
        preserveEntrySignatures: 'strict',
        external: /^(react|three|@react-three)/,
      },
    },
  })) as Rolldown.RolldownOutput;
  const used = Object.entries(output[0].modules).filter(([, { renderedLength }]) => renderedLength > 0);
  return used.map(([file]) => file).join('\n');
}

test('only an app that fits colliders to meshes downloads the code for it', async () => {
  const fitting = /(decompose|recognise|moving-meshes)\.js/;
  expect(await filesFor('World, Body')).toMatch(fitting);
  expect(await filesFor('World, Box, Sphere, ConvexHull')).not.toMatch(fitting);
});

test('only an app that fits in slices downloads the code for it', async () => {
  const slicing = /(slices|shape-from-async|use-shape)\.js/;
  expect(await filesFor('World, Box, Body')).not.toMatch(slicing);
  expect(await filesFor('useShape')).toMatch(slicing);
});

test('only an app that has a height field or a <RoundedBox> downloads the code for it', async () => {
  const plain = await filesFor('World, Box, Body');
  expect(plain).not.toMatch(/(height-field|height-grid|grid-\w+|drawn-field|rounded-box-geometry)\.js/);
  expect(await filesFor('HeightField, RoundedBox')).toMatch(
    /height-grid\.js[^]*rounded-box-geometry\.js|rounded-box-geometry\.js[^]*height-grid\.js/,
  );
});

test('only an app that saves or loads downloads the code for it', async () => {
  expect(await filesFor('World, Box, Body')).not.toMatch(/\/saves\//);
  expect(await filesFor('loadShape')).not.toMatch(/\/(world|solver)\//);
  expect(await filesFor('loadWorld')).toMatch(/\/saves\/world\//);
});

test('only an app that has a character downloads the code for it', async () => {
  expect(await filesFor('World, Box')).not.toMatch(/movement\/character|character(-binding)?\.js/);
  expect(await filesFor('useCharacter')).toMatch(/character\/walker\.js/);
});

test('only an app that has a vehicle downloads the code for it', async () => {
  expect(await filesFor('World, Box, Body')).not.toMatch(/movement\/vehicle|(wheel|vehicle)[\w-]*\.js/);
  expect(await filesFor('Wheel')).toMatch(/vehicle\/tyre\.js/);
});
