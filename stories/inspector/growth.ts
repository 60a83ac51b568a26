import { convexHull } from 'react-three-bodies';
import { ConvexPair } from '../../src/engine/collision/convex/convex-pair.js';
import { Epa } from '../../src/engine/collision/convex/epa.js';
import { Gjk } from '../../src/engine/collision/convex/gjk.js';
import { KINDS, place, spreadDirections, type Convex } from './specimens.js';

export const POSES = 300;
const VERTEX_COUNTS = [4, 8, 16, 32, 64, 128, 256];

/** What it takes to test a shape against its twin. */
export interface Work {
  shape: Convex;
  vertices: number;
  faces: number;
  edges: number;
  /** Each face of each, and each edge of one crossed with each of the other. */
  axes: number;
  /** Over all poses. */
  gjk: { mean: number; most: number };
  /** Over the poses that overlap. */
  epa: { mean: number; most: number };
}

const summarise = (counts: number[]): Work['gjk'] => ({
  mean: counts.reduce((sum, count) => sum + count) / counts.length,
  most: Math.max(...counts),
});

/** Counts the engine's real searches, on poses all round the shape from deep overlap to well apart. */
function countWork(shape: Convex): Work {
  const pair = new ConvexPair();
  const still = place({ kind: 'hull', position: [0, 0, 0], rotation: [0, 0, 0] });
  const iterations: number[] = [];
  const expansions: number[] = [];
  spreadDirections(POSES).forEach((direction, i) => {
    const position = direction.multiplyScalar(shape.outerRadius * (1 + (i % 10) / 7)).toArray();
    const { transform } = place({ kind: 'hull', position, rotation: [i, 2.3 * i, 3.7 * i] });
    const gjk = new Gjk(pair.set(shape, still.transform, shape, transform)).start();
    if (gjk.run() === 'overlapping') {
      const epa = new Epa(pair).start(gjk.simplex);
      let count = 0;
      while (epa.step()) count++;
      expansions.push(count);
    }
    iterations.push(gjk.iterations);
  });
  const { vertices, planes } = shape.core;
  const faces = planes.length / 4;
  // Euler's formula.
  const edges = vertices.length / 3 + faces - 2;
  const axes = 2 * faces + edges * edges;
  return {
    shape,
    vertices: vertices.length / 3,
    faces,
    edges,
    axes,
    gjk: summarise(iterations),
    epa: summarise(expansions),
  };
}

export const countAll = (): Work[] =>
  [KINDS.box.shape, ...VERTEX_COUNTS.map((count) => convexHull(spreadDirections(count)))].map(countWork);
