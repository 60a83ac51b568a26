import { BackSide, CylinderGeometry, Mesh, MeshBasicMaterial } from 'three';
import { expect, test } from 'vitest';
import { shapeFromGeometry, shapeFromObject } from '../../../src/three/index.js';

const tube = new CylinderGeometry(1, 1, 1, 4, 1, true);

test.each(['mesh', 'auto'] as const)("'%s' closes an open model only if it is to be solid", (kind) => {
  expect(shapeFromObject(new Mesh(tube), kind, { type: 'fixed' }).volume).toBe(0);
  expect(shapeFromObject(new Mesh(tube), kind, { type: 'fixed', solid: true }).volume).toBeCloseTo(2, 6);
  expect(shapeFromGeometry(tube, kind, { type: 'fixed', solid: true, scale: [-2, 1, 1] }).volume).toBeCloseTo(
    4,
    6,
  );
});

test('a room stays hollow, and asking for both is refused', () => {
  const room = new Mesh(tube, new MeshBasicMaterial({ side: BackSide }));
  expect(shapeFromObject(room, 'mesh', { solid: true })).toMatchObject({ closed: false, volume: 0 });
  expect(() => shapeFromObject(room, 'mesh', { solid: true, hollow: true })).toThrow(/solid.*hollow/);
});
