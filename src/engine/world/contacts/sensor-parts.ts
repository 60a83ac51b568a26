/** Each sensor part reports for itself, against the other body's solid parts as one, and against its sensor parts. */
import { shapesWithin } from '../../collision/distance/shape-distance.js';
import { Sweep } from '../../collision/sweep/sweep.js';
import { timeOfImpact } from '../../collision/sweep/time-of-impact.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { sensorsOf } from '../../shapes/part-options.js';
import type { Shape } from '../../shapes/shape.js';
import { readSweep } from '../bodies/pose.js';
import { nearestParts, partNames, type PartNames } from '../events/part-names.js';
import { ContactInt } from '../fields.js';
import { contactField, transformOf } from '../rows.js';
import type { Simulation } from '../simulation.js';

/** A sensor part or, with no key, all that is solid. */
interface Piece {
  readonly key?: string;
  readonly name?: string;
  readonly shape: Shape;
}

const NOTHING: ReadonlyMap<string, PartNames> = new Map();
const pieces = new WeakMap<Shape, readonly Piece[]>();
const placeA = new Transform();
const placeB = new Transform();
const sweepA = new Sweep();
const sweepB = new Sweep();
const way = new Vec3();

function piecesOf(shape: Shape): readonly Piece[] {
  if (!pieces.has(shape)) {
    const { parts = [], hasSolid = true } = sensorsOf(shape) ?? {};
    pieces.set(shape, hasSolid ? [{ shape }, ...parts] : parts);
  }
  return pieces.get(shape)!;
}

/** Whether two shapes that are apart now have passed through each other in the last step. */
function haveCrossed(sim: Simulation, a: Shape, b: Shape): boolean {
  const travel = way.difference(sweepA.travel, sweepB.travel).length();
  if (travel <= a.innerRadius + b.innerRadius) return false;
  return timeOfImpact(a, sweepA, b, sweepB, sim.settings.touch, true) < 1;
}

function report(sim: Simulation, contact: number, isEnter: boolean, names: PartNames): void {
  const name = isEnter ? 'intersectionEnter' : 'intersectionExit';
  const target = sim.handles[contactField(sim, contact, ContactInt.Body)];
  const other = sim.handles[contactField(sim, contact, ContactInt.Body + 1)];
  if (sim.events.wants(name, target, other)) sim.events.emit(name, { target, other, ...names });
}

function storeOverlaps(sim: Simulation, contact: number, now: ReadonlyMap<string, PartNames>): void {
  const { entries } = sim.sensedParts;
  const before = entries.get(contact) ?? NOTHING;
  if (before === now) return;
  for (const [key, names] of before) if (!now.has(key)) report(sim, contact, false, names);
  for (const [key, names] of now) if (!before.has(key)) report(sim, contact, true, names);
  if (now.size > 0) entries.set(contact, now);
  else entries.delete(contact);
}

export function leaveSensorParts(sim: Simulation, contact: number): void {
  if (sim.sensedParts.entries.size > 0) storeOverlaps(sim, contact, NOTHING);
}

/** `hasMoved` is true at the end of a step, when a fast body may also have gone right through a part. */
export function updateSensorParts(sim: Simulation, contact: number, hasMoved: boolean): void {
  const a = contactField(sim, contact, ContactInt.Body);
  const b = contactField(sim, contact, ContactInt.Body + 1);
  const before = sim.sensedParts.entries.get(contact) ?? NOTHING;
  let now: Map<string, PartNames> | undefined;
  transformOf(sim, a, placeA);
  transformOf(sim, b, placeB);
  readSweep(sim.bodies.reals, a, sweepA);
  readSweep(sim.bodies.reals, b, sweepB);
  for (const ofA of piecesOf(sim.shapes[a])) {
    for (const ofB of piecesOf(sim.shapes[b])) {
      if (!ofA.key && !ofB.key) continue;
      const isInside = shapesWithin(ofA.shape, placeA, ofB.shape, placeB, -sim.settings.touch);
      if (!isInside && !(hasMoved && haveCrossed(sim, ofA.shape, ofB.shape))) continue;
      const key = `${ofA.key},${ofB.key}`;
      const known = before.get(key);
      if (known && !isInside) continue;
      const names = known ?? {
        ...nearestParts(ofA.shape, placeA, ofB.shape, placeB),
        ...partNames(ofA.name, ofB.name),
      };
      (now ??= new Map()).set(key, names);
    }
  }
  storeOverlaps(sim, contact, now ?? NOTHING);
}
