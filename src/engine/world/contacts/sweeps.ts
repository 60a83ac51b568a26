/** Keeps fast bodies from passing through things. Each is swept along the way that it just came, to its first impact. */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import { Sweep } from '../../collision/sweep/sweep.js';
import { timeOfImpact } from '../../collision/sweep/time-of-impact.js';
import { isConvex } from '../../shapes/convex-shape.js';
import type { IntList } from '../../storage/int-list.js';
import { isOutdated } from './recycling.js';
import { BodyFlag, BodyReal, ContactFlag, ContactInt, NONE } from '../fields.js';
import { spheresMiss } from './near-miss.js';
import { updatePairs } from './pairs.js';
import { type Impact, stopAgainst, stopTogether } from './put-back.js';
import { readSweep, travelOf } from '../bodies/pose.js';
import { otherBody, contactField, firstEdge, flagsOf, nextEdge, setFlag } from '../rows.js';
import type { Simulation } from '../simulation.js';
import { wake } from '../islands/sleep.js';
import { holdsAt, isOneWay } from './one-way.js';
import { isAllSensors } from '../../shapes/part-options.js';

/** In the order in which they are swept against, so that no later stop leaves a body beyond a wall. */
const enum Obstacle {
  Dynamic,
  /** A kinematic body. */
  Moving,
  Still,
  /** A dynamic crate or drum, for what is inside it. It does not give way to that, and has come to its own stop first. */
  Container,
}

/** A container is this many times larger than what it holds. */
const CONTAINER_SIZE = 2;

const own = new Sweep();
const others = new Sweep();
const quaternion = new Quat();
const center = new Vec3();
const linear = new Vec3();
/** The earliest so far. */
const impact: Impact = { time: 1, edge: NONE };

/**
 * How far a pair may move unswept. A large body looks a whole tolerance ahead however thin it is. But a thin one has not
 * the depth to make up for a contact that came late, and a coin would be through a drum's wall in that distance.
 */
function safeTravel(sim: Simulation, a: number, b: number): number {
  const { reals } = sim.bodies;
  const atA = a * BodyReal.Size;
  const atB = b * BodyReal.Size;
  const depth = Math.max(sim.shapes[a].innerRadius, sim.shapes[b].innerRadius) / 2;
  const tolerance = Math.min(reals[atA + BodyReal.Tolerance], reals[atB + BodyReal.Tolerance]);
  const lookAhead = Math.max(reals[atA + BodyReal.LookAhead], reals[atB + BodyReal.LookAhead]);
  return Math.min(lookAhead, Math.max(depth, tolerance));
}

/** Whether the pair moved in a way that its contacts did not see: say, farther than they looked and than its last known gap. */
function mayHaveCrossed(sim: Simulation, edge: number, obstacle: Obstacle): boolean {
  const { reals } = sim.bodies;
  const contact = edge >> 1;
  const a = otherBody(sim, edge | 1);
  const b = otherBody(sim, edge & ~1);
  const either = flagsOf(sim, a) | flagsOf(sim, b);
  if (either & BodyFlag.HardStop || (obstacle !== Obstacle.Dynamic && either & BodyFlag.PutBack)) return true;
  const atA = a * BodyReal.Size;
  const atB = b * BodyReal.Size;
  const travel = travelOf(reals, atA, linear)
    .sub(travelOf(reals, atB, center))
    .length();
  const isFar =
    travel + reals[atA + BodyReal.StepArc] + reals[atB + BodyReal.StepArc] > safeTravel(sim, a, b);
  // `linear` takes B back the way that it came.
  return isFar && isOutdated(sim, contact, a, b, BodyReal.Center) && !spheresMiss(sim, a, b, linear);
}

/** Keeps the impact along an edge if it is the earliest. A sensor stops nothing, and only notes the crossing. */
function sweepEdge(sim: Simulation, edge: number, obstacle: Obstacle): void {
  const flags = contactField(sim, edge >> 1, ContactInt.Flags);
  const isSolid = flags & ContactFlag.Solid;
  if (
    (!isSolid && flags & ContactFlag.Touching) ||
    flags & (ContactFlag.ReportOnly | ContactFlag.Refused) ||
    !mayHaveCrossed(sim, edge, obstacle)
  )
    return;
  const { reals } = sim.bodies;
  const id = otherBody(sim, edge ^ 1);
  const other = otherBody(sim, edge);
  // Putting back two links of one chain would open its joints by more than they can have crossed.
  if (isSolid && sim.mechanisms.holdsBoth(id, other)) return;
  const tolerance = Math.min(
    reals[id * BodyReal.Size + BodyReal.Tolerance],
    reals[other * BodyReal.Size + BodyReal.Tolerance],
  );
  const shape = sim.shapes[id];
  const otherShape = sim.shapes[other];
  if (!isSolid && !isConvex(shape) && !isConvex(otherShape)) return;
  if (isAllSensors(shape) || isAllSensors(otherShape)) return;
  readSweep(reals, id, own);
  readSweep(reals, other, others);
  const time = timeOfImpact(
    shape,
    own,
    otherShape,
    others,
    tolerance * sim.settings.slopShare,
    obstacle !== Obstacle.Dynamic,
  );
  if (time >= impact.time) return;
  if (isSolid) {
    const isScreened = isOneWay(sim, id) || isOneWay(sim, other);
    if (isScreened && !holdsAt(sim, edge >> 1, edge & 1 ? others : own, edge & 1 ? own : others, time))
      return;
    impact.time = time;
    impact.edge = edge;
  } else sim.contacts.ints[(edge >> 1) * ContactInt.Size + ContactInt.Flags] |= ContactFlag.SweptThrough;
}

/** Whether a body began the step within the bounds of a far larger one that is not convex. */
function holds(sim: Simulation, container: number, id: number): boolean {
  const { reals } = sim.bodies;
  const at = container * BodyReal.Size;
  if (reals[at + BodyReal.Radius] <= CONTAINER_SIZE * reals[id * BodyReal.Size + BodyReal.Radius])
    return false;
  const { shape, spread } = sim.handles[container];
  if (isConvex(shape)) return false;
  center
    .load(reals, id * BodyReal.Size + BodyReal.PreviousCenter)
    .sub(linear.load(reals, at + BodyReal.PreviousCenter));
  quaternion
    .load(reals, at + BodyReal.PreviousQuaternion)
    .invert()
    .rotate(center);
  const { x, y, z } = center.add(spread.center);
  const { min, max } = shape.bounds;
  return x > min.x && x < max.x && y > min.y && y < max.y && z > min.z && z < max.z;
}

function obstacleOf(sim: Simulation, id: number): Obstacle {
  const flags = flagsOf(sim, id);
  if (flags & BodyFlag.Dynamic) return Obstacle.Dynamic;
  return flags & BodyFlag.Awake ? Obstacle.Moving : Obstacle.Still;
}

function obstacleBetween(sim: Simulation, a: number, b: number): Obstacle {
  const obstacle: Obstacle = Math.max(obstacleOf(sim, a), obstacleOf(sim, b));
  return obstacle === Obstacle.Dynamic && (holds(sim, a, b) || holds(sim, b, a))
    ? Obstacle.Container
    : obstacle;
}

/** Stops the bodies that give way in the impact found. They may be carried far, so they count as fast from now on. */
function resolveImpact(sim: Simulation, id: number, obstacle: Obstacle, fast: IntList): void {
  if (impact.time === 1) return;
  const other = otherBody(sim, impact.edge);
  const isOtherStopped =
    obstacle === Obstacle.Container ? holds(sim, id, other) : flagsOf(sim, other) & BodyFlag.Dynamic;
  if (isOtherStopped) {
    wake(sim, other);
    fast.push(other);
  } else if (obstacle === Obstacle.Container) fast.push(id);
  if (obstacle === Obstacle.Dynamic) stopTogether(sim, id, other, impact);
  else if (isOtherStopped) stopAgainst(sim, other, id, impact);
  else stopAgainst(sim, id, other, impact);
  impact.time = 1;
}

/** Whether the other body has had its own sweep and met nothing, and neither has been moved since. */
function isKnownClear(sim: Simulation, id: number, other: number): boolean {
  const flags = flagsOf(sim, other);
  return (flags & BodyFlag.Swept) !== 0 && !((flags | flagsOf(sim, id)) & BodyFlag.PutBack);
}

/** A body stops at its first impact. But a kinematic one or a container goes on, and takes along all that it meets. */
function sweepBody(sim: Simulation, id: number, obstacle: Obstacle, fast: IntList): void {
  const goesOn = obstacle === Obstacle.Container || flagsOf(sim, id) & BodyFlag.Kinematic;
  for (let edge = firstEdge(sim, id); edge !== NONE; edge = nextEdge(sim, edge)) {
    const other = otherBody(sim, edge);
    if (obstacleBetween(sim, id, other) !== obstacle) continue;
    if (obstacle === Obstacle.Dynamic && isKnownClear(sim, id, other)) continue;
    sweepEdge(sim, edge, obstacle);
    if (goesOn) resolveImpact(sim, id, obstacle, fast);
  }
  resolveImpact(sim, id, obstacle, fast);
  setFlag(sim, id, BodyFlag.Swept, true);
}

/** Sweeps the fast bodies from `first` on. */
function sweepAgainst(sim: Simulation, obstacle: Obstacle, fast: IntList, first: number): void {
  for (let i = first, end = fast.length; i < end; i++) sweepBody(sim, fast.items[i], obstacle, fast);
  updatePairs(sim);
}

export function sweepFastBodies(sim: Simulation, fast: IntList): void {
  for (let obstacle = Obstacle.Dynamic; obstacle <= Obstacle.Still; obstacle++)
    sweepAgainst(sim, obstacle, fast, 0);
  const contents = fast.length;
  sweepAgainst(sim, Obstacle.Container, fast, 0);
  // An open container may have carried its contents into a wall.
  sweepAgainst(sim, Obstacle.Moving, fast, contents);
  sweepAgainst(sim, Obstacle.Still, fast, contents);
  for (let i = 0; i < fast.length; i++) setFlag(sim, fast.items[i], BodyFlag.PutBack | BodyFlag.Swept, false);
}
