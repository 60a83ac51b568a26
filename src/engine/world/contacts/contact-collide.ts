/** Asks the narrowphase about one pair, and notes how long the answer will hold. */
import { Vec3 } from '../../math/vec3.js';
import { collide } from '../../collision/collide.js';
import { shapeDistance, shapesWithin } from '../../collision/distance/shape-distance.js';
import { Collision, type Manifold } from '../../collision/collision.js';
import { Separation } from '../../collision/separation.js';
import { isConvex } from '../../shapes/convex-shape.js';
import type { Shape } from '../../shapes/shape.js';
import { BodyFlag, BodyReal, ContactFlag, ContactInt, ContactReal } from '../fields.js';
import { isJointedImpact } from './collision-course.js';
import { measureExtentGap } from './extent-gap.js';
import { isOutdated } from './recycling.js';
import { dropManifolds, listLoadedPoints, storeManifolds } from './manifolds.js';
import { motionOf } from '../bodies/pose.js';
import { contactField, flagsOf, transformOf } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { beginOneWay, endOneWay, isOneWay, screenOneWay } from './one-way.js';
import { considerTurning } from './turning-together.js';
import { isAllSensors } from '../../shapes/part-options.js';

/**
 * A manifold is recycled through one tolerance of relative motion. On a rocking body stale points lag behind the true
 * contact and add energy, so its manifolds last only this share of that.
 */
const ROCKING_SHARE = 0.15;
/** A large, thick body's last through the same angle as a smaller one's, up to this many tolerances. */
const LARGE_SHARE = 2.5;

const collision = new Collision();
/** The pair that is being collided by `collideSolid`. */
const solid: { sim: Simulation | null; contact: number } = { sim: null, contact: 0 };
collision.listLoaded = (out) => (solid.sim ? listLoadedPoints(solid.sim, solid.contact, out) : 0);
const separation = new Separation();
const scratch = new Vec3();
const center = new Vec3();
/** The arguments and result of `dropUnreachable`, in fields so that no double is boxed. */
const reach = {
  /** The widest gap at which a point is kept when the bodies are not closing. */
  atRest: 0,
  /** The narrowest gap among the points dropped. */
  dropped: 0,
};

/** Records how the pair stands, to measure its later motion against. */
function markPose(sim: Simulation, contact: number, a: number, b: number): void {
  const bodies = sim.bodies.reals;
  const { reals } = sim.contacts;
  const at = contact * ContactReal.Size;
  const atA = a * BodyReal.Size;
  const atB = b * BodyReal.Size;
  scratch.load(bodies, atB + BodyReal.Center).sub(center.load(bodies, atA + BodyReal.Center));
  scratch.store(reals, at + ContactReal.Offset);
  reals[at + ContactReal.TotalArc] = bodies[atA + BodyReal.TotalArc] + bodies[atB + BodyReal.TotalArc];
  reals[at + ContactReal.RecycleDistance] = reals[at + ContactReal.TurningDistance] = 0;
}

/** Sets up the question. */
function begin(sim: Simulation, contact: number, a: number, b: number): void {
  markPose(sim, contact, a, b);
  transformOf(sim, a, collision.transformA);
  transformOf(sim, b, collision.transformB);
  collision.fastPaths = sim.settings.fastPaths;
  collision.cache = sim.contacts.ints;
  collision.cacheAt = contact * ContactInt.Size + ContactInt.Cache;
}

/**
 * Whether a pair that has no manifold is shown, by the bodies' extents, to need none for the next step. It is then left
 * alone until it could have closed that gap.
 */
export function staysApart(sim: Simulation, contact: number, a: number, b: number): boolean {
  const bodies = sim.bodies.reals;
  const { fall } = sim.settings;
  const tolerance = Math.min(
    bodies[a * BodyReal.Size + BodyReal.Tolerance],
    bodies[b * BodyReal.Size + BodyReal.Tolerance],
  );
  measureExtentGap(bodies, a * BodyReal.Size, b * BodyReal.Size, collision);
  if (!(collision.gap > tolerance + fall)) return false;
  markPose(sim, contact, a, b);
  sim.contacts.reals[contact * ContactReal.Size + ContactReal.RecycleDistance] =
    collision.gap - fall - tolerance / 2;
  return !isOutdated(sim, contact, a, b, BodyReal.CenterAhead);
}

/** The margin allows for motion in any direction. Knowing the normal, leave out the points that it cannot reach. */
function dropUnreachable(manifold: Manifold): void {
  const { points, pointCount, normal } = manifold;
  const { x, y, z } = collision.motion;
  const limit = reach.atRest + Math.max(0, -(normal.x * x + normal.y * y + normal.z * z));
  manifold.pointCount = 0;
  for (let i = 0; i < pointCount; i++) {
    const point = points[i];
    if (point.separation <= limit) {
      points[i] = points[manifold.pointCount];
      points[manifold.pointCount++] = point;
    } else if (point.separation < reach.dropped) reach.dropped = point.separation;
  }
}

/** A weighted toy is righted by where exactly it touches, so an old point would leave it standing askew. */
function isWeighted(sim: Simulation, id: number): boolean {
  return (flagsOf(sim, id) & BodyFlag.SpecialSurface) !== 0 && sim.handles[id].spread !== sim.shapes[id].mass;
}

/** Collides the pair, and says whether a one-way body has let some of it through. */
function collideSides(sim: Simulation, contact: number, a: number, b: number): boolean {
  const isScreened = isOneWay(sim, a) || isOneWay(sim, b);
  if (isScreened) beginOneWay(sim, contact);
  collision.screen = isScreened ? screenOneWay : null;
  collide(sim.shapes[a], sim.shapes[b], collision);
  collision.screen = null;
  return isScreened && endOneWay(collision);
}

/** Makes contacts wherever the next step's motion could close a gap, up to the distance at which sweeps take over. */
export function collideSolid(sim: Simulation, contact: number, a: number, b: number): void {
  begin(sim, contact, a, b);
  if (contactField(sim, contact, ContactInt.Flags) & ContactFlag.Refused) {
    sim.contacts.reals[contact * ContactReal.Size + ContactReal.RecycleDistance] = Infinity;
    return dropManifolds(sim, contact);
  }
  const bodies = sim.bodies.reals;
  const { reals } = sim.contacts;
  const at = contact * ContactReal.Size;
  const atA = a * BodyReal.Size;
  const atB = b * BodyReal.Size;
  const tolerance = Math.min(bodies[atA + BodyReal.Tolerance], bodies[atB + BodyReal.Tolerance]);
  const lookAhead = Math.max(bodies[atA + BodyReal.LookAhead], bodies[atB + BodyReal.LookAhead]);
  const { x, y, z } = motionOf(bodies, atB, collision.motion).sub(motionOf(bodies, atA, scratch));
  const swing =
    bodies[atA + BodyReal.TotalArcAhead] +
    bodies[atB + BodyReal.TotalArcAhead] -
    reals[at + ContactReal.TotalArc];
  const least = tolerance + sim.settings.fall;
  collision.slop = tolerance * sim.settings.slopShare;
  const travel = Math.sqrt(x * x + y * y + z * z);
  const isEarly = travel > lookAhead && isJointedImpact(sim, a, b, collision);
  collision.margin = least + Math.min(travel + swing, isEarly ? travel + lookAhead : lookAhead);
  solid.sim = sim;
  solid.contact = contact;
  const hasLetThrough = collideSides(sim, contact, a, b);
  solid.sim = null;

  reach.atRest = least + swing;
  reach.dropped = collision.margin;
  let pointCount = 0;
  for (let i = 0; i < collision.manifoldCount; i++) {
    dropUnreachable(collision.manifolds[i]);
    pointCount += collision.manifolds[i].pointCount;
  }
  const gap = hasLetThrough ? 0 : collision.manifoldCount > 0 ? reach.dropped : collision.gap;
  // A pair that is apart is left alone until it could have closed its gap. One dismissed as a graze has no gap.
  const leeway = Math.max(gap - sim.settings.fall - tolerance / 2, collision.slop);
  const size = Math.min(bodies[atA + BodyReal.Radius], bodies[atB + BodyReal.Radius]) / sim.settings.fullSize;
  const usual = collision.mayRock
    ? ROCKING_SHARE
    : Math.max(1, Math.min(size, lookAhead / tolerance, LARGE_SHARE));
  const share = pointCount < 3 && (isWeighted(sim, a) || isWeighted(sim, b)) ? 0 : usual;
  // An old point that lay beside a needle would only spin it, and let it sink.
  const gyration = Math.min(bodies[atA + BodyReal.Gyration], bodies[atB + BodyReal.Gyration]);
  reals[at + ContactReal.RecycleDistance] = pointCount > 0 ? Math.min(share * tolerance, gyration) : leeway;
  if (pointCount > 0) considerTurning(sim, contact, a, b);
  storeManifolds(sim, contact, collision);
}

/** One point for the pairs that the solver never meets and `collide` does not take, such as two meshes. */
function collideByDistance(a: Shape, b: Shape): void {
  collision.clear();
  if (!shapeDistance(a, collision.transformA, b, collision.transformB, separation, collision.margin)) return;
  const manifold = collision.addManifold();
  const [point] = manifold.points;
  manifold.normal.copy(separation.normal);
  manifold.pointCount = 1;
  point.position.copy(separation.pointA).add(separation.pointB).scale(0.5);
  point.separation = separation.distance;
  point.id = 0;
  point.partA = separation.partA;
  point.partB = separation.partB;
}

/** For a pair with no dynamic body: it has manifolds only while it touches. */
export function collideReportOnly(sim: Simulation, contact: number, a: number, b: number): void {
  begin(sim, contact, a, b);
  const shapeA = sim.shapes[a];
  const shapeB = sim.shapes[b];
  collision.motion.set(0, 0, 0);
  collision.margin = collision.slop = sim.settings.touch;
  if (isConvex(shapeA) && isConvex(shapeB)) collide(shapeA, shapeB, collision);
  else collideByDistance(shapeA, shapeB);
  storeManifolds(sim, contact, collision);
}

/** Whether a sensor's pair overlaps by more than a touch. */
export function collideSensor(sim: Simulation, contact: number, a: number, b: number): boolean {
  begin(sim, contact, a, b);
  const { transformA, transformB } = collision;
  if (isAllSensors(sim.shapes[a]) || isAllSensors(sim.shapes[b])) return false;
  return shapesWithin(sim.shapes[a], transformA, sim.shapes[b], transformB, -sim.settings.touch);
}
