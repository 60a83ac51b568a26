import { box, createWorld, triangleMesh, type RigidBody, type Shape } from 'react-three-bodies/engine';
import { BoxGeometry, CylinderGeometry, SphereGeometry, type BufferGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { seededRandom } from '../../../src/engine/math/random.js';
import { times } from './scene.js';

/** Metres between neighbours: a chair fits through some aisles and not through others. */
const SPACING = 1.8;

export interface Showroom {
  chair: RigidBody;
  /** The other chairs, which have the same shape. */
  copies: RigidBody[];
  triangles: number;
  /** From the middle to the walls, in metres. */
  half: number;
}

function legs(width: number, depth: number, height: number, around: number, along: number): BufferGeometry[] {
  return times(4, (i) =>
    new CylinderGeometry(0.022, 0.015, height, around, along).translate(
      (i % 2 ? 0.5 : -0.5) * width,
      height / 2,
      (i < 2 ? 0.5 : -0.5) * depth,
    ),
  );
}

/** Turned legs and spindles, a round cushion and a padded back: 12,000 triangles. */
function chairGeometry(): BufferGeometry {
  const spindles = times(5, (i) =>
    new CylinderGeometry(0.01, 0.012, 0.36, 20, 9).translate(0.08 * (i - 2), 0.64, -0.2),
  );
  return mergeGeometries([
    ...legs(0.38, 0.38, 0.44, 25, 14),
    ...spindles,
    new BoxGeometry(0.44, 0.03, 0.44, 10, 5, 10).translate(0, 0.45, 0),
    new SphereGeometry(1, 50, 33).scale(0.21, 0.04, 0.21).translate(0, 0.47, 0),
    new SphereGeometry(1, 50, 31).scale(0.23, 0.07, 0.03).translate(0, 0.85, -0.2),
  ]);
}

const tableGeometry = (): BufferGeometry =>
  mergeGeometries([...legs(1, 0.6, 0.72, 24, 8), new BoxGeometry(1.2, 0.04, 0.8).translate(0, 0.74, 0)]);

const meshOf = (geometry: BufferGeometry): Shape =>
  triangleMesh(geometry.attributes.position.array, geometry.index?.array);

/** A walled room of chairs, tables and cabinets at random angles, with one more chair to drag among them. */
export function showroom(things: number): Showroom {
  const random = seededRandom(6);
  const world = createWorld();
  const side = Math.ceil(Math.sqrt(things + 1));
  const half = (side * SPACING) / 2;
  const geometry = chairGeometry();
  const shapes = [meshOf(geometry), meshOf(tableGeometry()), box([0.9, 1.8, 0.5])];

  world.createBody({ type: 'fixed', shape: box([2 * half, 0.2, 2 * half]), position: [0, -0.1, 0] });
  for (const at of [-half - 0.1, half + 0.1]) {
    world.createBody({ type: 'fixed', shape: box([0.2, 3, 2 * half]), position: [at, 1.5, 0] });
    world.createBody({ type: 'fixed', shape: box([2 * half, 3, 0.2]), position: [0, 1.5, at] });
  }
  const slot = (index: number): number => ((index % side) + 0.5) * SPACING - half;
  const [chair, ...others] = times(things + 1, (i) => {
    const shape = shapes[i % shapes.length];
    const halfAngle = random(0, Math.PI);
    return world.createBody({
      type: 'kinematic',
      shape,
      position: [slot(i), shape.kind === 'box' ? 0.9 : 0, slot(Math.floor(i / side))],
      quaternion: [0, Math.sin(halfAngle), 0, Math.cos(halfAngle)],
    });
  });
  const copies = others.filter(({ shape }) => shape === chair.shape);
  return { chair, copies, triangles: (geometry.index?.count ?? 0) / 3, half };
}
