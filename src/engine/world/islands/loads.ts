/**
 * What each body of an island carries, worked out by handing its weight down to what it lies on. Unlike measured
 * impulses, that is right before a stack has begun to sink, and takes no blow for a load.
 */
import { Aabb } from '../../math/aabb.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { boundsOf } from '../../shapes/operations.js';
import { SolverBody, SolverManifold } from '../../solver/layout.js';
import { IntList } from '../../storage/int-list.js';
import { capacityFor } from '../../storage/store.js';
import { firstManifold, nextManifold } from '../contacts/manifolds.js';
import { BodyFlag, BodyReal, ContactFlag, ContactInt, NONE } from '../fields.js';
import { contactField, firstEdge, flagsOf, isActing, nextEdge, otherBody, transformOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

/** A surface carries what lies on it if the cosine of its slope is more. */
export const LEVEL_ENOUGH = 0.2;
/** A face lies flat if that cosine is more. */
const FLAT = 0.999;
/** A body with more neighbours at its sides is in a heap however it lies, and cannot buckle. */
const MOST_BRACES = 2;
/** A load that does not lie flat counts for this share in `DirectMass`. It tumbles as it lands, which hides a rebound. */
const TUMBLING_SHARE = 0.25;

/** What is known of each body while its island is looked at. */
export const enum Load {
  /** The weight of all that it carries. */
  Carried,
  /** The height of the column of which it is the only support. */
  Column,
  /** Its own, along gravity. */
  Height,
  /** Σ M over the bodies of mass M that lie directly on it. */
  DirectMass,
  /** Σ M / (M + m) over those: how much one of them is shaken by the others. */
  Coupling,
  Size,
}

/** How a body lies on what carries it. */
export const enum Footing {
  None,
  Points,
  Face,
  FlatFace,
}

const down = new Vec3();
const vector = new Vec3();
const origin = new Vec3();
const bounds = new Aabb();
const transform = new Transform();
/** What carries the body in hand: a body for each manifold or joint. */
const supports = new IntList();

/** Fills `supports` with what the body lies on, and returns the best footing among them. */
function findContactSupports(sim: Simulation, id: number): Footing {
  const { manifolds, manifoldInts } = sim.solver;
  let footing = Footing.None;
  let braces = 0;
  supports.length = 0;
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge)) {
    if (!(contactField(sim, edge >> 1, ContactInt.Flags) & ContactFlag.Solid)) continue;
    for (let row = firstManifold(sim, edge >> 1); row !== NONE; row = nextManifold(sim, row)) {
      const at = row * SolverManifold.Size;
      const fromA = vector.load(manifolds, at + SolverManifold.Normal).dot(down);
      const cosine = edge & 1 ? -fromA : fromA;
      if (Math.abs(cosine) < LEVEL_ENOUGH) braces++;
      if (cosine < LEVEL_ENOUGH) continue;
      supports.push(otherBody(sim, edge));
      const isOnFace = manifoldInts[at + SolverManifold.PointCount] > 2;
      footing = Math.max(
        footing,
        isOnFace ? (cosine > FLAT ? Footing.FlatFace : Footing.Face) : Footing.Points,
      );
    }
  }
  return braces > MOST_BRACES ? Math.min(footing, Footing.Points) : footing;
}

export class Loads {
  /** A `Load` for each body. */
  values = new Float64Array(0);
  /** By body: how far its lowest point is below the island's first body, as a whole number to sort by. */
  private depths = new Int32Array(0);

  /** Sorts an island so that each body comes before what it can lie on, and clears its loads. */
  sortFromTheTop(sim: Simulation, island: IntList): void {
    if (this.depths.length < sim.bodies.end) {
      this.depths = new Int32Array(capacityFor(sim.bodies.end));
      this.values = new Float64Array(this.depths.length * Load.Size);
    }
    const { values, depths } = this;
    down.copy(sim.settings.gravity).normalize();
    origin.load(sim.bodies.reals, island.items[0] * BodyReal.Size + BodyReal.Center);
    for (let i = 0; i < island.length; i++) {
      const id = island.items[i];
      const at = id * Load.Size;
      const { min, max } = boundsOf(sim.shapes[id], transformOf(sim, id, transform), bounds);
      const { x, y, z } = vector.difference(max, min);
      const height = Math.abs(x * down.x) + Math.abs(y * down.y) + Math.abs(z * down.z);
      depths[id] = (vector.scale(0.5).add(min).sub(origin).dot(down) + height / 2) / sim.settings.touch;
      for (let field = 0; field < Load.Size; field++) values[at + field] = 0;
      values[at + Load.Height] = height;
    }
    island.sort(depths, 1, 0);
  }

  /** Shares a body's load and its own weight among its supports. Those above it must have had their turn. */
  handDown(sim: Simulation, id: number): Footing {
    const { values } = this;
    const at = id * Load.Size;
    const { mass } = sim.handles[id];
    const footing = findContactSupports(sim, id);
    const contactCount = supports.length;
    if (flagsOf(sim, id) & BodyFlag.Jointed) this.addJointSupports(sim, id);
    const pull = vector.load(sim.solver.bodies, id * SolverBody.Size + SolverBody.Acceleration).dot(down);
    const share = (values[at + Load.Carried] + mass * Math.max(0, pull)) / supports.length;
    const standsAlone = footing >= Footing.Face && supports.length === 1;
    const column = standsAlone ? values[at + Load.Column] + values[at + Load.Height] : 0;
    for (let i = 0; i < supports.length; i++) {
      const support = supports.items[i];
      const below = support * Load.Size;
      values[below + Load.Carried] += share;
      values[below + Load.Column] = Math.max(values[below + Load.Column], column);
      if (i >= contactCount) continue;
      values[below + Load.DirectMass] +=
        ((footing === Footing.FlatFace ? 1 : TUMBLING_SHARE) * mass) / supports.length;
      values[below + Load.Coupling] += mass / ((mass + sim.handles[support].mass) * supports.length);
    }
    return footing;
  }

  private addJointSupports(sim: Simulation, id: number): void {
    const { constraints } = sim.handles[id];
    for (let i = 0; i < constraints.length; i++) {
      const other = constraints[i].idA + constraints[i].idB - id;
      const isBelow = !(flagsOf(sim, other) & BodyFlag.Dynamic) || this.depths[other] > this.depths[id];
      if (isBelow && isActing(sim, constraints[i])) supports.push(other);
    }
  }
}
