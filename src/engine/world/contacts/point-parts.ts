/**
 * Which parts of two compounds each stored contact point lies on. The solver has no use for this, so for speed it is
 * kept beside the solver's manifolds and not in them, and only for pairs with a compound.
 */
import { type Manifold, MAX_POINTS } from '../../collision/collision.js';
import { SolverManifold } from '../../solver/layout.js';
import type { Simulation } from '../simulation.js';
import { isSameMaterial } from '../../shapes/part-options.js';

const NUMBERS_PER_ROW = 2 * MAX_POINTS;

/** Makes room for a row, and returns where it starts. */
function reserve({ pointParts }: Simulation, row: number): number {
  while (pointParts.length < (row + 1) * NUMBERS_PER_ROW) pointParts.push(0);
  return row * NUMBERS_PER_ROW;
}

export function clearParts(sim: Simulation, row: number, side: number): void {
  const at = reserve(sim, row);
  for (let i = 0; i < MAX_POINTS; i++) sim.pointParts.items[at + 2 * i + side] = 0;
}

export function storeParts(sim: Simulation, row: number, { points, pointCount }: Manifold): void {
  const { pointParts } = sim;
  const at = reserve(sim, row);
  for (let i = 0; i < pointCount; i++) {
    pointParts.items[at + 2 * i] = points[i].partA;
    pointParts.items[at + 2 * i + 1] = points[i].partB;
  }
}

/** The `Leaf.index` under a point of a stored manifold, on body A (side 0) or B (side 1). 0 if that is no compound. */
export function partUnder(sim: Simulation, row: number, point: number, side: number): number {
  const id = sim.solver.manifoldInts[row * SolverManifold.Size + SolverManifold.BodyA + side];
  if (sim.shapes[id].kind !== 'compound') return 0;
  return sim.pointParts.items[row * NUMBERS_PER_ROW + 2 * point + side];
}

/** Whether a stored manifold lies on the same two materials as a new one. */
export function hasMaterialsOf(sim: Simulation, row: number, { points }: Manifold): boolean {
  const { manifoldInts } = sim.solver;
  const shapeA = sim.shapes[manifoldInts[row * SolverManifold.Size + SolverManifold.BodyA]];
  const shapeB = sim.shapes[manifoldInts[row * SolverManifold.Size + SolverManifold.BodyB]];
  return (
    isSameMaterial(shapeA, partUnder(sim, row, 0, 0), points[0].partA) &&
    isSameMaterial(shapeB, partUnder(sim, row, 0, 1), points[0].partB)
  );
}
