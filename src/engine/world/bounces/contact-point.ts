/**
 * One point of a manifold, followed through the coming step. A body moves on a parabola from its `Travel` and `Turn`,
 * which start at 0. An impulse at the time t adds Δv to its velocity and takes Δv t from those two. So it stays where
 * it is at that time, and the solver, which moves it at its new velocity for the whole step, leaves it in the right place.
 */
import { Vec3 } from '../../math/vec3.js';
import { SolverBody, SolverManifold, SolverPoint } from '../../solver/layout.js';
import { divideByMass } from '../bodies/inertia.js';
import { firstManifold, nextManifold } from '../contacts/manifolds.js';
import { BodyFlag, BodyInt, BodyReal, NONE } from '../fields.js';
import { firstEdge, flagsOf, nextEdge } from '../rows.js';
import type { Simulation } from '../simulation.js';

/** In metres a second: the change that a substep's impulse must make to the lighter body. */
const LEAST_LOAD = 1e-4;

const linear = new Vec3();
const angular = new Vec3();
/** What `isFalling` has found, as bodies' stamps. A slab would otherwise be gone through once for each of its loads. */
const stamps = { falling: 0, held: 0 };

/** Where the points of the manifold at `at` end. */
export function pointsEnd(sim: Simulation, at: number): number {
  return (
    at + SolverManifold.Points + sim.solver.manifoldInts[at + SolverManifold.PointCount] * SolverPoint.Size
  );
}

/** Whether a manifold was pressing its bodies apart as the last step ended, by more than rounding. */
export function isLoaded(sim: Simulation, at: number): boolean {
  const { manifolds, manifoldInts } = sim.solver;
  let impulse = 0;
  for (let point = at + SolverManifold.Points; point < pointsEnd(sim, at); point += SolverPoint.Size)
    impulse += manifolds[point + SolverPoint.Impulse];
  if (impulse === 0) return false;
  let mass = Infinity;
  for (let side = 0; side < 2; side++) {
    const id = manifoldInts[at + SolverManifold.BodyA + side];
    if (flagsOf(sim, id) & BodyFlag.Dynamic) mass = Math.min(mass, sim.handles[id].mass);
  }
  return impulse > mass * LEAST_LOAD * sim.settings.unitsPerMeter;
}

function hasLoadedContact(sim: Simulation, id: number): boolean {
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge)) {
    for (let row = firstManifold(sim, edge >> 1); row !== NONE; row = nextManifold(sim, row))
      if (isLoaded(sim, row * SolverManifold.Size)) return true;
  }
  return false;
}

/** Must be called in each step before any point is followed. */
export function forgetWhatFalls(sim: Simulation): void {
  stamps.falling = sim.newStamp();
  stamps.held = sim.newStamp();
}

/** Whether nothing holds a body up. Otherwise its acceleration is not known, and is taken to be 0. */
function isFalling(sim: Simulation, id: number): boolean {
  if ((flagsOf(sim, id) & (BodyFlag.Dynamic | BodyFlag.Jointed)) !== BodyFlag.Dynamic) return false;
  const { ints } = sim.bodies;
  const at = id * BodyInt.Size + BodyInt.Stamp;
  if (ints[at] !== stamps.falling && ints[at] !== stamps.held)
    ints[at] = hasLoadedContact(sim, id) ? stamps.held : stamps.falling;
  return ints[at] === stamps.falling;
}

/** One body's share of a point. */
class Side {
  id = 0;
  readonly anchor = new Vec3();
  /** The angular part of the Jacobian: anchor × direction. */
  readonly lever = new Vec3();
  /** What a unit of impulse along the direction adds to its velocity and its spin. */
  readonly push = new Vec3();
  readonly twist = new Vec3();
  /** Its acceleration while it falls freely, and otherwise 0. */
  readonly fall = new Vec3();
}

export class ContactPoint {
  readonly a = new Side();
  readonly b = new Side();
  /** Where its manifold and it lie in the solver's records. */
  manifold = 0;
  at = 0;
  /** Of its impulse on B: the normal, or a tangent. */
  readonly direction = new Vec3();
  /** The time into the step, and what `measure` found for it, along the direction. */
  time = 0;
  gap = 0;
  speed = 0;
  acceleration = 0;
  /** What a unit of impulse adds to `speed`. */
  response = 0;
  /** What `apply` gives, and the sum of that so far. */
  change = 0;
  impulse = 0;
  /** Its `speed` before the impact. */
  before = 0;
  private halfSubstep = 0;

  /** Takes the bodies and the normal of a manifold. */
  setManifold(sim: Simulation, manifold: number): this {
    const { bodies, manifolds, manifoldInts } = sim.solver;
    const isResting = isLoaded(sim, manifold);
    this.manifold = manifold;
    this.halfSubstep = 0;
    this.direction.load(manifolds, manifold + SolverManifold.Normal);
    for (let i = 0; i < 2; i++) {
      const side = i ? this.b : this.a;
      const id = (side.id = manifoldInts[manifold + SolverManifold.BodyA + i]);
      if (isResting || !isFalling(sim, id)) side.fall.set(0, 0, 0);
      else side.fall.load(bodies, id * SolverBody.Size + SolverBody.Acceleration);
      this.halfSubstep = Math.max(
        this.halfSubstep,
        sim.bodies.reals[id * BodyReal.Size + BodyReal.Substep] / 2,
      );
    }
    return this;
  }

  setPoint(sim: Simulation, at: number): this {
    this.at = at;
    this.a.anchor.load(sim.solver.manifolds, at + SolverPoint.AnchorA);
    this.b.anchor.load(sim.solver.manifolds, at + SolverPoint.AnchorB);
    return this;
  }

  /** Finds `gap`, `speed` and `acceleration` at `time`, and leaves the whole relative velocity in `velocity`. */
  measure(sim: Simulation, velocity = linear): this {
    const { a, b, direction, time } = this;
    const start =
      sim.solver.manifolds[this.at + SolverPoint.Separation] +
      this.relative(sim, SolverBody.Travel, linear).dot(direction);
    this.relative(sim, SolverBody.Velocity, velocity);
    angular.difference(b.fall, a.fall);
    // The solver adds a substep's acceleration before it moves a body, which is as if time began half a substep early.
    this.speed = velocity.addScaled(angular, time + this.halfSubstep).dot(direction);
    this.acceleration = angular.dot(direction);
    this.gap = start + time * (this.speed - (this.acceleration * time) / 2);
    return this;
  }

  /** Makes it ready for impulses along `direction`. */
  prepare(sim: Simulation): this {
    this.impulse = this.response = 0;
    this.before = this.speed;
    for (let i = 0; i < 2; i++) {
      const { id, anchor, lever, push, twist } = i ? this.b : this.a;
      divideByMass(sim, id, push.copy(this.direction), twist.copy(lever.cross(anchor, this.direction)));
      this.response += push.dot(this.direction) + twist.dot(lever);
    }
    return this;
  }

  /** Gives the bodies the impulse `change`, at `time`. */
  apply(sim: Simulation): void {
    const { bodies } = sim.solver;
    this.impulse += this.change;
    for (let i = 0; i < 2; i++) {
      const { id, push, twist } = i ? this.b : this.a;
      if (!(flagsOf(sim, id) & BodyFlag.Dynamic)) continue;
      const size = i ? this.change : -this.change;
      for (let part = 0; part < 2; part++) {
        const at = id * SolverBody.Size + part * SolverBody.Spin;
        const added = part ? twist : push;
        linear
          .load(bodies, at + SolverBody.Velocity)
          .addScaled(added, size)
          .store(bodies, at + SolverBody.Velocity);
        linear
          .load(bodies, at + SolverBody.Travel)
          .addScaled(added, -size * this.time)
          .store(bodies, at + SolverBody.Travel);
      }
      bodies[id * SolverBody.Size + SolverBody.BounceTime] = this.time;
    }
  }

  /** B's velocity or travel at the point, less A's. */
  private relative({ solver: { bodies } }: Simulation, field: SolverBody, out: Vec3): Vec3 {
    const atA = this.a.id * SolverBody.Size + field;
    const atB = this.b.id * SolverBody.Size + field;
    out.load(bodies, atB).add(angular.cross(angular.load(bodies, atB + SolverBody.Spin), this.b.anchor));
    out.sub(angular.cross(angular.load(bodies, atA + SolverBody.Spin), this.a.anchor));
    return out.sub(angular.load(bodies, atA));
  }
}
