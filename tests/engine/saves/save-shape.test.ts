import { IcosahedronGeometry, Matrix4 } from 'three';
import { expect, test } from 'vitest';
import {
  type Shape,
  compound,
  createWorld,
  loadShape,
  saveShape,
  triangleMesh,
} from 'react-three-bodies/engine';
import { seededRandom } from '../../../src/engine/math/random.js';
import { scaledShape } from '../../../src/engine/shapes/scaled-shape.js';
import { movedShape } from '../../../src/three/fit/moved-shape.js';
import { randomVector } from '../world/scenes.js';
import { SHAPES } from './samples.js';

/** Every number that a shape holds, but for a height field's tree, which is filled as it is searched. */
const numbersOf = (shape: Shape) =>
  JSON.parse(
    JSON.stringify(shape, function (key, value) {
      if ((key === 'tree' && this.kind === 'heightField') || (key === 'hasGaps' && !this.kind))
        return undefined;
      return typeof value === 'number' ? String(value) : value;
    }),
  );

function profileOf(shape: Shape) {
  const world = createWorld();
  const random = seededRandom(1);
  world.createBody({ type: 'fixed', shape });
  return Array.from({ length: 40 }, () => {
    const from = randomVector(random, 2);
    const hit = world.raycast(
      from,
      from.map((x) => random(-0.1, 0.1) - x),
    );
    return hit && [hit.distance, hit.normal, hit.part];
  });
}

test.each(Object.entries(SHAPES))('a %s comes back to the bit, also scaled and stretched', (_, original) => {
  const stretched = movedShape(original, new Matrix4().makeScale(0.7, 1.1, 1.3)).shape;
  for (const shape of [original, scaledShape(original, 1.1), stretched]) {
    const copy = loadShape(saveShape(shape));
    expect(numbersOf(copy)).toEqual(numbersOf(shape));
    expect(profileOf(copy)).toEqual(profileOf(shape));
    expect(profileOf(copy).some(Boolean)).toBe(true);
    expect(saveShape(copy)).toEqual(saveShape(shape));
  }
});

test('a mesh too large for 16-bit indices comes back whole', () => {
  const shape = triangleMesh(new IcosahedronGeometry(1, 41).attributes.position.array);
  expect(profileOf(loadShape(saveShape(shape)))).toEqual(profileOf(shape));
});

test('a shape that many parts share is saved once, and is shared again', () => {
  const row = (count: number) =>
    compound(Array.from({ length: count }, (_, i) => ({ shape: SHAPES.mesh, position: [i, 0, 0] })));
  expect(saveShape(row(5)).length).toBeLessThan(saveShape(row(1)).length + 500);
  const copy = loadShape(saveShape(row(5)));
  expect(copy.kind === 'compound' && new Set(copy.parts.map(({ shape }) => shape)).size).toBe(1);
});

test('it takes an ArrayBuffer, or bytes at any offset, and keeps no hold on them', () => {
  const bytes = saveShape(SHAPES.mesh);
  const shifted = Buffer.concat([Buffer.alloc(3), bytes]).subarray(3);
  const copies = [loadShape(bytes.buffer), loadShape(shifted)];
  bytes.fill(0);
  shifted.fill(0);
  for (const copy of copies) expect(profileOf(copy)).toEqual(profileOf(SHAPES.mesh));
});

test('what is no shape, or no bytes, is refused by name', () => {
  expect(() => saveShape({} as never)).toThrow(/^shape must be a shape/);
  for (const bad of [undefined, null, 'AQID', [1, 2], Promise.resolve()])
    expect(() => loadShape(bad as never)).toThrow(/^bytes must be a Uint8Array or an ArrayBuffer/);
});
