import { expect, it } from 'vitest';
import { readSpecimen, type Specimen } from '../../stories/inspector/specimens.js';

const BOX = { kind: 'box', position: [0, 0, 0], rotation: [0, 0, 0] };

it.each([
  [undefined, 'b.kind must be one of box, sphere, capsule, cylinder, cone, hull.'],
  [{ ...BOX, kind: 'torus' }, 'b.kind must be one of'],
  [{ ...BOX, position: [0, 0] }, 'b.position must be a list of three numbers.'],
  [{ ...BOX, rotation: [0, '1', 0] }, 'b.rotation must be a list of three numbers.'],
  [{ kind: 'box' }, 'b.position must be'],
])('names what is wrong with %j', (specimen, message) => {
  expect(() => readSpecimen('b', specimen as Specimen)).toThrow(message);
});
