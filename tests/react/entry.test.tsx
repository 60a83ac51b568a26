import { Canvas } from '@react-three/fiber';
import { renderToString } from 'react-dom/server';
import { expect, test } from 'vitest';
import * as engine from '../../src/engine/index.js';
import * as entry from '../../src/index.js';
import * as configurator from '../../src/react/configurator/index.js';
import * as components from '../../src/react/index.js';
import * as fitting from '../../src/three/index.js';

test('the entry names every value that the layers below it export', () => {
  expect({ ...entry }).toEqual({ ...engine, ...fitting, ...components, ...configurator });
});

test('R14: a scene renders on a server, with no browser global', () => {
  const { Box, World } = entry;
  expect(typeof window).toBe('undefined');
  expect(
    renderToString(
      <Canvas>
        <World debug>
          <Box />
        </World>
      </Canvas>,
    ),
  ).toContain('<canvas');
});
