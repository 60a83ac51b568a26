/**
 * Bodies made in one place, as when all lack a position. n of them would have n² / 2 deep contacts, so all but a few
 * are flagged `Crowded`. Such a body passes through the dynamic bodies of about its size, and drifts outwards until it
 * has room. The few that do collide push each other away, so a crowd also comes apart where walls stop the drift.
 */
import { Box } from '../../broadphase/tree-nodes.js';
import { shapesWithin } from '../../collision/distance/shape-distance.js';
import { Transform } from '../../math/transform.js';
import { Aabb } from '../../math/aabb.js';
import { Vec3 } from '../../math/vec3.js';
import { IntList } from '../../storage/int-list.js';
import { markForPairing } from '../bodies/fat-bounds.js';
import { travelOf } from '../bodies/pose.js';
import { keepAxes, loadVelocity, storeVelocity } from '../bodies/velocity.js';
import { BodyFlag, BodyInt, BodyReal } from '../fields.js';
import { flagsOf, leafOf, setFlag, transformOf, restartRest } from '../rows.js';
import type { Simulation } from '../simulation.js';

/** A body is crowded if it is put among more new neighbours than a tight stack gives it, and deep inside many. */
export const MANY_NEIGHBOURS = 32;
const MANY_OVERLAPS = 16;
/** An overlap is deep from this share of the thinner body's inner radius. */
const DEEP = 0.4;
/** It has room once, of those that collide, it is near no more than the first and inside fewer than the second. */
const FEW_NEIGHBOURS = 12;
const FEW_OVERLAPS = 3;
/** It looks for room on one step in this many. */
const STEPS_PER_LOOK = 8;
/** A body with this many times the radius is no part of its crowd, but something to land on. */
const SIZE_RATIO = 4;
/** The speed of the drift, in its radii a second. */
const DRIFT = 4;

const fatBox = new Aabb();
const near = new IntList();
const looking = new IntList();
const own = new Transform();
const others = new Transform();
const drift = new Vec3();
const rise = new Vec3();
const linear = new Vec3();
const angular = new Vec3();
const warned = new WeakSet<Simulation>();

export function isCrowded(sim: Simulation, id: number): boolean {
  return (flagsOf(sim, id) & BodyFlag.Crowded) !== 0;
}

function dwarfs(sim: Simulation, large: number, small: number): boolean {
  return sim.shapes[large].outerRadius > SIZE_RATIO * sim.shapes[small].outerRadius;
}

/** Whether `a` is crowded, and so passes through `b`. */
export function passesThrough(sim: Simulation, a: number, b: number): boolean {
  return isCrowded(sim, a) && (isCrowded(sim, b) || (isSolidDynamic(sim, b) && !dwarfs(sim, b, a)));
}

function isSolidDynamic(sim: Simulation, id: number): boolean {
  return (flagsOf(sim, id) & (BodyFlag.Dynamic | BodyFlag.Sensor)) === BodyFlag.Dynamic;
}

/** Crowded bodies are muted in the tree, so that their searches need not visit one another. */
function setCrowded(sim: Simulation, id: number, crowded: boolean): void {
  setFlag(sim, id, BodyFlag.Crowded, crowded);
  if (flagsOf(sim, id) & BodyFlag.Dynamic) sim.movingTree.setMuted(leafOf(sim, id), crowded);
}

function isDeepInside(sim: Simulation, a: number, b: number): boolean {
  const shapeA = sim.shapes[a];
  const shapeB = sim.shapes[b];
  // Flat shapes have no depth to find, so for them a touch counts.
  const depth = Math.min(shapeA.innerRadius, shapeB.innerRadius) * DEEP - sim.settings.touch;
  drift.difference(transformOf(sim, a, own).position, transformOf(sim, b, others).position);
  // For speed: the usual slip needs no search.
  return (shapeA === shapeB && drift.isZero()) || shapesWithin(shapeA, own, shapeB, others, -depth);
}

/**
 * Whether a body has over `neighbours` uncrowded ones of about its size, and is deep inside `overlaps` of them. Those
 * that carry `stamp` do not count. The answer does not depend on the order in which the tree gives them.
 */
function isAmong(sim: Simulation, id: number, stamp: number, neighbours: number, overlaps: number): boolean {
  const { movingTree, handles } = sim;
  // A first look at a few settles it for a dense crowd, in which a whole search for each body would cost n².
  for (let most = 4 * MANY_NEIGHBOURS; ; most *= 16) {
    near.length = 0;
    movingTree.query(fatBox.load(movingTree.nodes.reals, leafOf(sim, id) * Box.Size), near, true, most);
    const { items, length } = near;
    let count = 0;
    for (let i = 0; i < length; i++) {
      const other = items[i];
      if (sim.bodies.ints[other * BodyInt.Size + BodyInt.Stamp] === stamp || !isSolidDynamic(sim, other))
        continue;
      if (!dwarfs(sim, id, other) && !dwarfs(sim, other, id) && handles[id].meets(handles[other]))
        items[count++] = other;
    }
    if (count > neighbours && overlaps === 0) return true;
    for (let i = 0, left = overlaps; count > neighbours && left <= count - i; i++) {
      if (isDeepInside(sim, id, items[i]) && --left === 0) return true;
    }
    if (length < most) return false;
  }
}

/** A caller may have taken the bodies that it changed out of their crowd, so they are judged afresh. */
export function releaseChanged(sim: Simulation): void {
  const both = BodyFlag.Crowded | BodyFlag.NeedsPairs;
  for (let i = 0; i < sim.changed.length; i++) {
    if ((flagsOf(sim, sim.changed.items[i]) & both) === both) setCrowded(sim, sim.changed.items[i], false);
  }
}

/** Flags a body that a caller has put into a crowd, and says whether it did. Its present partners carry `stamp`. */
export function joinsCrowd(sim: Simulation, id: number, stamp: number): boolean {
  if (!isSolidDynamic(sim, id) || !isAmong(sim, id, stamp, MANY_NEIGHBOURS, MANY_OVERLAPS)) return false;
  setCrowded(sim, id, true);
  if (!warned.has(sim)) {
    warned.add(sim);
    const { x, y, z } = own.position;
    console.warn(
      `react-three-bodies: many bodies are inside one another at [${x}, ${y}, ${z}], and pass through each other until they have drifted apart. Give each its own position.`,
    );
  }
  return true;
}

function driftSpeedOf(sim: Simulation, id: number): number {
  return Math.min(DRIFT * sim.shapes[id].outerRadius, sim.settings.maxPushSpeed);
}

/** Raises `linear` along a vector to at least that vector. */
function keepUp(least: Vec3): void {
  const square = least.lengthSquared();
  if (square > 0) linear.addScaled(least, Math.max(0, 1 - linear.dot(least) / square));
}

/** Keeps a body moving its own way, which follows from its age. Under gravity that is upwards, where there is room. */
function driftOutwards(sim: Simulation, id: number): void {
  const { serial, settings } = sim.handles[id];
  // Steps of these irrational shares fill a cube evenly (Roberts's R3 sequence).
  drift.x = ((serial * 0.8191725134) % 1) - 0.5;
  drift.y = ((serial * 0.6710436067) % 1) - 0.5;
  drift.z = ((serial * 0.5497004779) % 1) - 0.5;
  const speed = driftSpeedOf(sim, id);
  drift.scale(2 * speed);
  const fall = rise.copy(sim.settings.gravity).normalize().dot(drift);
  loadVelocity(sim, id, linear, angular);
  keepUp(drift.addScaled(rise, -fall));
  keepUp(rise.scale(-speed / 4 - Math.abs(fall)));
  storeVelocity(sim, id, keepAxes(linear, settings.enabledTranslations), angular);
  restartRest(sim, id);
}

/** Before a step: moves the crowded bodies on, and lets those that have room collide again, oldest first. */
export function spreadCrowds(sim: Simulation): void {
  const { awake } = sim;
  looking.length = 0;
  for (let i = 0; i < awake.length; i++) {
    const id = awake.items[i];
    if (!isCrowded(sim, id)) continue;
    driftOutwards(sim, id);
    if ((sim.handles[id].serial + sim.stepCount) % STEPS_PER_LOOK === 0) looking.push(id);
  }
  looking.sort(sim.bodies.ints, BodyInt.Size, BodyInt.Serial);
  for (let i = 0; i < looking.length; i++) {
    const id = looking.items[i];
    // A full box has room nowhere, so on each step one body in turn, if it is hardly moving, makes do with less.
    const travel = travelOf(sim.bodies.reals, id * BodyReal.Size, drift).length();
    const squeezesIn =
      i === Math.floor(sim.stepCount / STEPS_PER_LOOK) % looking.length &&
      travel < (driftSpeedOf(sim, id) * sim.settings.timeStep) / 4;
    if (!squeezesIn && isAmong(sim, id, -1, FEW_NEIGHBOURS, 0)) continue;
    if (isAmong(sim, id, -1, 0, squeezesIn ? MANY_OVERLAPS : FEW_OVERLAPS)) continue;
    setCrowded(sim, id, false);
    markForPairing(sim, id);
  }
}
