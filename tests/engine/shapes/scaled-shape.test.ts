import {
  box,
  capsule,
  compound,
  cone,
  convexHull,
  cylinder,
  type Shape,
  sphere,
  triangleMesh,
} from 'react-three-bodies/engine';
import { TorusGeometry } from 'three';
import { expect, it } from 'vitest';
import { scaledShape } from '../../../src/engine/shapes/scaled-shape.js';

const { attributes, index } = new TorusGeometry(1, 0.3, 5, 7).translate(0.5, 0.2, 0);
const points = (size: number): number[] => Array.from(attributes.position.array, (value) => size * value);

const MAKERS: Record<string, (size: number) => Shape> = {
  box: (size) => box([size, 2 * size, 3 * size]),
  sphere,
  capsule: (size) => capsule(size, 3 * size),
  cylinder: (size) => cylinder(size, 3 * size, { radiusTop: 2 * size }),
  cone: (size) => cone(size, 3 * size),
  hull: (size) => convexHull(points(size)),
  mesh: (size) => triangleMesh(points(size), index!.array),
  sheet: (size) => triangleMesh(points(size), index!.array.slice(30)),
  compound: (size) =>
    compound([
      { shape: MAKERS.mesh(size), position: [size, 0, 0], quaternion: [1, 2, 3, 4] },
      { shape: MAKERS.box(size) },
    ]),
};

// A power of two rounds nothing, so every field must agree to the bit.
it.each(Object.keys(MAKERS))('a scaled %s is the one that is made at that size', (kind) => {
  expect(JSON.stringify(scaledShape(MAKERS[kind](1), 4))).toBe(JSON.stringify(MAKERS[kind](4)));
});

it('refuses a size that the makers refuse', () => {
  expect(() => scaledShape(MAKERS.mesh(1), 1e30)).toThrow('size');
});
