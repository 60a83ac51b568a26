/** Finds what each wheel stands on, and what it presses on from the side. */
import { Aabb } from '../../math/aabb.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { IntList } from '../../storage/int-list.js';
import { isSolidSide } from '../../world/contacts/one-way.js';
import { BodyFlag, BodyInt, BodyReal } from '../../world/fields.js';
import type { BodyHandle } from '../../world/handles.js';
import { joinIslands } from '../../world/islands/levels.js';
import { wake } from '../../world/islands/sleep.js';
import { flagsOf, transformOf } from '../../world/rows.js';
import type { Simulation } from '../../world/simulation.js';
import { GroundCast } from './ground-cast.js';
import { isLight } from './light-ground.js';
import { velocityAt } from './point-motion.js';
import type { Touch } from './touch.js';
import { WallSearch } from './wall-search.js';
import type { Wheel } from './wheel.js';

// In radii of the wheel.
/** A cast starts this far above the end of the travel, so that a wheel that has bottomed out still starts clear. */
const HEADROOM = 0.25;
/** It ends this far below the wheel, and as far again as the wheel will drop in a step. */
const LEGROOM = 0.1;
/** A wheel pushes a light body aside that stands higher than this, and does not climb it. */
const TALLEST_DEBRIS = 0.5;
/** A wheel is left this deep in a wall, so that it keeps touching it. */
export const WALL_SLOP = 0.02;

const cast = new GroundCast();
const walls = new WallSearch();
const near = new IntList();
const bounds = new Aabb();
const chassisPlace = new Transform();
const wheelPlace = new Transform();
const place = new Transform();
const up = new Vec3();
const hub = new Vec3();
const vector = new Vec3();

export function mayTouch(sim: Simulation, chassis: BodyHandle, body: BodyHandle): boolean {
  return !body.sensor && chassis.meets(body) && sim.filters.allows(chassis, body);
}

function takeChassis(sim: Simulation, chassis: BodyHandle): void {
  const { xy, yy, zy } = transformOf(sim, chassis.id, chassisPlace);
  cast.chassis.load(sim.bodies.reals, chassis.id * BodyReal.Size + BodyReal.Center);
  walls.down.copy(up.set(xy, yy, zy)).negate();
}

/** Puts the wheel's shape `rise` above `hub`, which is its centre with the suspension fully out. */
function placeWheel({ settings, axle }: Wheel, rise: number): Transform {
  const { x, y, z } = vector.cross(up, axle);
  wheelPlace.xx = up.x;
  wheelPlace.yx = up.y;
  wheelPlace.zx = up.z;
  wheelPlace.xy = axle.x;
  wheelPlace.yy = axle.y;
  wheelPlace.zy = axle.z;
  wheelPlace.xz = x;
  wheelPlace.yz = y;
  wheelPlace.zz = z;
  wheelPlace.position.copy(chassisPlace.apply(hub, settings.position)).addScaled(up, rise);
  return wheelPlace;
}

/** How far a body presses the suspension in, if that is more than `least`. `shift` moves the wheel first. */
function depthOn(sim: Simulation, wheel: Wheel, body: BodyHandle, least: number, shift?: Vec3): number {
  const { travel, radius } = wheel.settings;
  const top = travel + HEADROOM * radius;
  placeWheel(wheel, top);
  cast.hub.copy(hub).addScaled(up, wheel.motion.compression);
  if (shift) wheelPlace.position.add(shift);
  cast.parts.touch = cast.parts.tolerance = Math.min(sim.settings.touch, radius / 1000);
  cast.drop(wheel.settings, wheelPlace, body.shape, transformOf(sim, body.id, place), top - least);
  return top - cast.travel;
}

function lowestDepth(sim: Simulation, chassis: BodyHandle, { settings }: Wheel): number {
  velocityAt(sim, chassis.id, chassisPlace.apply(hub, settings.position), vector);
  return Math.min(0, vector.dot(up) * sim.settings.timeStep) - LEGROOM * settings.radius;
}

/** A box around all that the wheels may meet. */
function reachOf(sim: Simulation, chassis: BodyHandle, wheels: readonly Wheel[]): Aabb {
  let margin = 0;
  bounds.clear();
  for (let i = 0; i < wheels.length; i++) {
    const { shape, travel, radius } = wheels[i].settings;
    const lowest = lowestDepth(sim, chassis, wheels[i]);
    bounds
      .include(vector.copy(hub).addScaled(up, lowest))
      .include(hub.addScaled(up, travel + HEADROOM * radius));
    margin = Math.max(margin, shape.outerRadius);
  }
  return bounds.grow(margin);
}

/** Fills `near` with the bodies that any of the wheels may meet, oldest first. */
function findNear(sim: Simulation, chassis: BodyHandle, wheels: readonly Wheel[]): void {
  const reach = reachOf(sim, chassis, wheels);
  near.length = 0;
  sim.fixedTree.query(reach, near);
  sim.movingTree.query(reach, near);
  near.sort(sim.bodies.ints, BodyInt.Size, BodyInt.Serial);
  let count = 0;
  for (let i = 0; i < near.length; i++) {
    const body = sim.handles[near.items[i]];
    if (body !== chassis && mayTouch(sim, chassis, body)) near.items[count++] = body.id;
  }
  near.length = count;
}

/** Whether the wheel may stand where the cast has just hit a body. */
function isGround(sim: Simulation, wheel: Wheel, body: BodyHandle, depth: number): boolean {
  const { radius, travel } = wheel.settings;
  if (!isSolidSide(sim, body.id, cast.hit.normal)) return false;
  if (body === wheel.ground.body) return true;
  // It is on its way through a one-way body.
  if (body.settings.oneWay && depth > travel) return false;
  const height =
    Math.max(depth, vector.difference(cast.hit.pointB, hub).dot(up) + radius) - wheel.motion.compression;
  return !isLight(body, wheel) || height < TALLEST_DEBRIS * radius;
}

function join(sim: Simulation, chassis: BodyHandle, touch: Touch, body: BodyHandle | null): void {
  if (body === touch.body) return;
  touch.moveTo(chassis, body);
  if (body?.type !== 'dynamic') return;
  if (body.sleeping) wake(sim, body.id);
  joinIslands(sim, chassis.id, body.id);
}

/**
 * Puts a touch's point in the wheel's middle plane. A cylinder's true point would jump from edge to edge as the chassis
 * rolls through level, and rock it.
 */
function centrePoint({ ground, axle, settings }: Wheel): void {
  vector.copy(ground.normal).addScaled(axle, -ground.normal.dot(axle)).normalize();
  ground.point.copy(hub).addScaled(up, ground.depth).addScaled(vector, -settings.radius);
}

function findSupport(sim: Simulation, chassis: BodyHandle, wheel: Wheel): void {
  const { ground } = wheel;
  let found: BodyHandle | null = null;
  let deepest = lowestDepth(sim, chassis, wheel);
  cast.mayBeWalled = false;
  for (let i = 0; i < near.length; i++) {
    const body = sim.handles[near.items[i]];
    const depth = depthOn(sim, wheel, body, deepest);
    if (depth <= deepest) continue;
    if (isGround(sim, wheel, body, depth)) {
      found = body;
      ground.depth = deepest = depth;
      ground.part = cast.hit.partB;
      ground.normal.copy(cast.hit.normal);
      centrePoint(wheel);
    } else cast.mayBeWalled = true;
  }
  join(sim, chassis, ground, found);
}

function findWall(sim: Simulation, chassis: BodyHandle, wheel: Wheel): void {
  const { ground, wall, settings } = wheel;
  let found: BodyHandle | null = null;
  placeWheel(wheel, ground.body ? Math.max(0, ground.depth) : 0);
  let deepest = (WALL_SLOP * settings.radius) / 2;
  for (let i = 0; i < near.length && (cast.mayBeWalled || !ground.body); i++) {
    const body = sim.handles[near.items[i]];
    walls.limit = -deepest;
    walls.isAllWall = isLight(body, wheel) && body !== ground.body;
    if (!walls.run(settings.shape, wheelPlace, body.shape, transformOf(sim, body.id, place))) continue;
    const { normal, pointB, partB, distance } = walls.hit;
    if (!isSolidSide(sim, body.id, normal.negate())) continue;
    found = body;
    wall.depth = deepest = -distance;
    wall.part = partB;
    wall.normal.copy(normal);
    wall.point.copy(pointB);
  }
  join(sim, chassis, wall, found);
}

export function findGround(sim: Simulation, chassis: BodyHandle, wheels: readonly Wheel[]): void {
  takeChassis(sim, chassis);
  findNear(sim, chassis, wheels);
  for (let i = 0; i < wheels.length; i++) {
    findSupport(sim, chassis, wheels[i]);
    findWall(sim, chassis, wheels[i]);
  }
}

/** Whether a moving body has run into a wheel of a sleeping vehicle. Wheels have no contacts that would notice. */
export function isStruck(sim: Simulation, chassis: BodyHandle, wheels: readonly Wheel[]): boolean {
  if (sim.awake.length === 0) return false;
  takeChassis(sim, chassis);
  near.length = 0;
  sim.movingTree.query(reachOf(sim, chassis, wheels), near);
  walls.isAllWall = true;
  for (let n = 0; n < near.length; n++) {
    const body = sim.handles[near.items[n]];
    if (!(flagsOf(sim, body.id) & BodyFlag.Awake) || !mayTouch(sim, chassis, body)) continue;
    transformOf(sim, body.id, place);
    for (let i = 0; i < wheels.length; i++) {
      const { settings, motion } = wheels[i];
      walls.limit = 0;
      if (walls.run(settings.shape, placeWheel(wheels[i], motion.compression), body.shape, place))
        return true;
    }
  }
  return false;
}

/** How much farther its ground will press a wheel in, once that has moved by `shift`, square to the suspension. */
export function riseAhead(sim: Simulation, chassis: BodyHandle, wheel: Wheel, shift: Vec3): number {
  const { body, depth } = wheel.ground;
  takeChassis(sim, chassis);
  return Math.max(0, depthOn(sim, wheel, body!, depth, shift) - depth);
}
