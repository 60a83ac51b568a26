/** Moves the narrowphase's manifolds into the solver's records, carrying impulses over from the old ones. */
import { Vec3 } from '../../math/vec3.js';
import { type Collision, MAX_POINTS, type Manifold } from '../../collision/collision.js';
import { SolverManifold, SolverPoint } from '../../solver/layout.js';
import { BodyReal, ContactFlag, ContactInt, NONE } from '../fields.js';
import { firstEdge, nextEdge } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { writeDrift } from './carriers.js';
import { chargeMissedOverlap, noteOverlap } from './missed-overlap.js';
import { clearParts, hasMaterialsOf, storeParts } from './point-parts.js';
import { aimAlongCourse } from './sphere-course.js';
import { writeSurfaces } from './surfaces.js';

/** The cosine of the largest turn of a normal across which impulses are still worth keeping. */
const SAME_NORMAL = 0.9;

/**
 * Push-out speeds add up along a line of overlapping bodies, so fifty made in one place would explode. Where an overlap
 * is deeper than `DEEP_SLOPS`, and both bodies have more than `FEW_NEIGHBOURS`, the speed is shared among those.
 */
const DEEP_SLOPS = 16;
const FEW_NEIGHBOURS = 2;
/** In handing on an impulse, a point's gap counts as this many times as far. */
const GAP_WEIGHT = 100;

/** A point of the manifold that is being replaced. It starts with its anchor on B. */
const enum Old {
  Id = 3,
  Impulse = 4,
  TotalImpulse = 5,
  Size = 6,
}

const old = new Float64Array(MAX_POINTS * Old.Size);
const centerA = new Vec3();
const centerB = new Vec3();
const scratch = new Vec3();

export function firstManifold(sim: Simulation, contact: number): number {
  return sim.contacts.ints[contact * ContactInt.Size + ContactInt.Manifold];
}

export function nextManifold(sim: Simulation, row: number): number {
  return sim.solver.manifoldInts[row * SolverManifold.Size + SolverManifold.Next];
}

/** Whether a body has a manifold with anything, or a wheel on it, as it does a little before it touches. */
export function touchesAnything(sim: Simulation, id: number): boolean {
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge))
    if (firstManifold(sim, edge >> 1) !== NONE) return true;
  return !!sim.handles[id].wheelLinks?.length;
}

export function dropManifolds(sim: Simulation, contact: number): void {
  const { ints } = sim.contacts;
  const head = contact * ContactInt.Size + ContactInt.Manifold;
  for (let row = ints[head]; row !== NONE; row = nextManifold(sim, row)) sim.solver.manifoldRows.remove(row);
  ints[head] = NONE;
}

/** For a body with a new shape, of which its manifolds know no parts. */
export function forgetParts(sim: Simulation, id: number): void {
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge))
    for (let row = firstManifold(sim, edge >> 1); row !== NONE; row = nextManifold(sim, row))
      clearParts(sim, row, edge & 1);
}

/** Lists the points at which a contact bore a load in the last step, in world space. Returns how many. */
export function listLoadedPoints(sim: Simulation, contact: number, out: readonly Vec3[]): number {
  const { manifolds, manifoldInts } = sim.solver;
  const b = sim.contacts.ints[contact * ContactInt.Size + ContactInt.Body + 1];
  let count = 0;
  centerB.load(sim.bodies.reals, b * BodyReal.Size + BodyReal.Center);
  for (let row = firstManifold(sim, contact); row !== NONE; row = nextManifold(sim, row)) {
    const at = row * SolverManifold.Size;
    for (let i = 0; i < manifoldInts[at + SolverManifold.PointCount] && count < out.length; i++) {
      const point = at + SolverManifold.Points + i * SolverPoint.Size;
      if (manifolds[point + SolverPoint.TotalImpulse] > 0)
        out[count++].load(manifolds, point + SolverPoint.AnchorB).add(centerB);
    }
  }
  return count;
}

/** Unlinks and returns the contact's old row that a manifold continues, or else an empty row. */
function takeRow(sim: Simulation, contact: number, manifold: Manifold, hasParts: boolean): number {
  const { normal } = manifold;
  const { solver } = sim;
  const head = contact * ContactInt.Size + ContactInt.Manifold;
  for (let row = sim.contacts.ints[head], previous = NONE; row !== NONE; row = nextManifold(sim, row)) {
    const at = row * SolverManifold.Size;
    const { x, y, z } = scratch.load(solver.manifolds, at + SolverManifold.Normal);
    if (
      x * normal.x + y * normal.y + z * normal.z > SAME_NORMAL &&
      (!hasParts || hasMaterialsOf(sim, row, manifold))
    ) {
      if (previous === NONE) sim.contacts.ints[head] = nextManifold(sim, row);
      else solver.manifoldInts[previous * SolverManifold.Size + SolverManifold.Next] = nextManifold(sim, row);
      return row;
    }
    previous = row;
  }
  const row = solver.addManifold(sim.awake.length);
  const { manifoldInts } = solver;
  for (let word = 0; word < SolverManifold.Points; word++) manifoldInts[row * SolverManifold.Size + word] = 0;
  manifoldInts[row * SolverManifold.Size + SolverManifold.Colour] = NONE;
  return row;
}

function rememberPoints({ solver: { manifolds, manifoldInts } }: Simulation, at: number): number {
  const count = manifoldInts[at + SolverManifold.PointCount];
  for (let i = 0; i < count; i++) {
    const point = at + SolverManifold.Points + i * SolverPoint.Size;
    for (let axis = 0; axis < 3; axis++)
      old[i * Old.Size + axis] = manifolds[point + SolverPoint.AnchorB + axis];
    old[i * Old.Size + Old.Id] = manifoldInts[point + SolverPoint.Id];
    old[i * Old.Size + Old.Impulse] = manifolds[point + SolverPoint.Impulse];
    old[i * Old.Size + Old.TotalImpulse] = manifolds[point + SolverPoint.TotalImpulse];
  }
  return count;
}

/** The point that has an old one's id or, if its features are gone, the nearest, with a gap counted as a long way. */
function findHeir({ solver: { manifolds, manifoldInts } }: Simulation, at: number, source: number): number {
  const end = at + SolverManifold.Points + manifoldInts[at + SolverManifold.PointCount] * SolverPoint.Size;
  let heir = NONE;
  let nearest = Infinity;
  for (let point = at + SolverManifold.Points; point < end; point += SolverPoint.Size) {
    if (old[source + Old.Id] === manifoldInts[point + SolverPoint.Id]) return point;
    const x = old[source] - manifolds[point + SolverPoint.AnchorB];
    const y = old[source + 1] - manifolds[point + SolverPoint.AnchorB + 1];
    const z = old[source + 2] - manifolds[point + SolverPoint.AnchorB + 2];
    const gap = GAP_WEIGHT * Math.max(0, manifolds[point + SolverPoint.Separation]);
    const distance = x * x + y * y + z * z + gap * gap;
    if (distance >= nearest) continue;
    nearest = distance;
    heir = point;
  }
  return heir;
}

/** Every old impulse is handed on, since a load that lost its warm start would drop. */
function handOnImpulses(sim: Simulation, at: number, oldCount: number): void {
  const { manifolds } = sim.solver;
  for (let source = 0; source < oldCount * Old.Size; source += Old.Size) {
    if (old[source + Old.TotalImpulse] === 0) continue;
    const heir = findHeir(sim, at, source);
    manifolds[heir + SolverPoint.Impulse] += old[source + Old.Impulse];
    manifolds[heir + SolverPoint.TotalImpulse] += old[source + Old.TotalImpulse];
  }
}

function writePoints(sim: Simulation, at: number, manifold: Manifold): void {
  const { manifolds, manifoldInts } = sim.solver;
  const { normal, points, pointCount } = manifold;
  const oldCount = rememberPoints(sim, at);
  let least = Infinity;
  for (let i = 0; i < pointCount; i++) {
    const { position, separation, id } = points[i];
    const point = at + SolverManifold.Points + i * SolverPoint.Size;
    // Each anchor lies on its own body's surface, so that a ball rolls at its true radius.
    const x = (normal.x * separation) / 2;
    const y = (normal.y * separation) / 2;
    const z = (normal.z * separation) / 2;
    manifolds[point + SolverPoint.AnchorA] = position.x - centerA.x - x;
    manifolds[point + SolverPoint.AnchorA + 1] = position.y - centerA.y - y;
    manifolds[point + SolverPoint.AnchorA + 2] = position.z - centerA.z - z;
    manifolds[point + SolverPoint.AnchorB] = position.x - centerB.x + x;
    manifolds[point + SolverPoint.AnchorB + 1] = position.y - centerB.y + y;
    manifolds[point + SolverPoint.AnchorB + 2] = position.z - centerB.z + z;
    manifolds[point + SolverPoint.Separation] = separation;
    manifolds[point + SolverPoint.BounceImpulse] = 0;
    manifoldInts[point + SolverPoint.Id] = id;
    manifolds[point + SolverPoint.Impulse] = manifolds[point + SolverPoint.TotalImpulse] = 0;
    if (separation < least) least = separation;
  }
  manifoldInts[at + SolverManifold.PointCount] = pointCount;
  manifolds[at + SolverManifold.LeastSeparation] = least;
  handOnImpulses(sim, at, oldCount);
  normal.store(manifolds, at + SolverManifold.Normal);
}

/** How many pairs the body with fewer of them has. */
function fewerPairs(sim: Simulation, a: number, b: number): number {
  let count = 0;
  for (let edgeA = firstEdge(sim, a), edgeB = firstEdge(sim, b); edgeA !== NONE && edgeB !== NONE; count++) {
    edgeA = nextEdge(sim, edgeA);
    edgeB = nextEdge(sim, edgeB);
  }
  return count;
}

export function storeManifolds(sim: Simulation, contact: number, collision: Collision): void {
  const { ints } = sim.contacts;
  const a = ints[contact * ContactInt.Size + ContactInt.Body];
  const b = ints[contact * ContactInt.Size + ContactInt.Body + 1];
  centerA.load(sim.bodies.reals, a * BodyReal.Size + BodyReal.Center);
  centerB.load(sim.bodies.reals, b * BodyReal.Size + BodyReal.Center);
  const kindA = sim.shapes[a].kind;
  const kindB = sim.shapes[b].kind;
  const hasParts = kindA === 'compound' || kindB === 'compound';
  let head = NONE;
  ints[contact * ContactInt.Size + ContactInt.Flags] &= ~ContactFlag.Bouncy;
  // The order is kept, so that two manifolds with like normals each find their own row again.
  for (let i = 0, link = NONE; i < collision.manifoldCount; i++) {
    const manifold = collision.manifolds[i];
    if (manifold.pointCount === 0) continue;
    const row = takeRow(sim, contact, manifold, hasParts);
    const at = row * SolverManifold.Size;
    if (head === NONE) head = row;
    else sim.solver.manifoldInts[link] = row;
    sim.solver.manifoldInts[(link = at + SolverManifold.Next)] = NONE;
    noteOverlap(sim, at);
    writePoints(sim, at, manifold);
    if (hasParts) storeParts(sim, row, manifold);
    writeSurfaces(sim, contact, at);
    writeDrift(sim, contact, at);
    chargeMissedOverlap(sim, contact, at);
    if (kindA === 'sphere' && kindB === 'sphere') aimAlongCourse(sim, at, collision);
    const isDeep = sim.solver.manifolds[at + SolverManifold.LeastSeparation] < -DEEP_SLOPS * collision.slop;
    const crowd = isDeep ? Math.max(1, fewerPairs(sim, a, b) / FEW_NEIGHBOURS) : 1;
    sim.solver.manifolds[at + SolverManifold.PushSpeed] = sim.settings.maxPushSpeed / crowd;
  }
  dropManifolds(sim, contact);
  ints[contact * ContactInt.Size + ContactInt.Manifold] = head;
  if (collision.manifoldCount > 1)
    ints[contact * ContactInt.Size + ContactInt.Flags] |= ContactFlag.ManyManifolds;
}
