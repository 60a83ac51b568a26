import { Color } from 'three';
import type { Contact, PhysicsWorld, RigidBody } from '../../engine/index.js';
import { Vec3 } from '../../engine/math/vec3.js';
import type { Layers } from './layers.js';
import { addSpike, sizeOf } from './marks.js';
import type { Painter } from './overlay.js';

const SHALLOW = new Color(0xffd21f);
const DEEP = [new Color(0xff1744)];
const NORMAL = [new Color(0xff7a00), new Color(0xc24100)];
/** A dot is fully red at this many times the solver's slop. */
const RED_DEPTH = 4;

const color = new Color();
const from = new Vec3();
const direction = new Vec3();

function movableMass(body: RigidBody): number {
  return body.type === 'dynamic' ? body.mass : Infinity;
}

export function addContacts({ dots, spikes }: Layers, world: PhysicsWorld, contacts: Contact[]): void {
  const { gravity, unitsPerMeter, timeStep, slop } = world.internals.settings;
  for (const { a, b, normal, points } of contacts) {
    const size = Math.min(sizeOf(a), sizeOf(b));
    // The impulse that holds up the lighter body.
    const weight = Math.min(movableMass(a), movableMass(b)) * (gravity.length() || unitsPerMeter) * timeStep;
    // Out of a floor or wall, whichever of the two is older.
    direction.copy(normal).scale(b.type === 'fixed' ? -1 : 1);
    for (const { position, depth, impulse } of points) {
      const load = Math.sqrt(Math.max(impulse, 0) / weight);
      const redness = Math.min(Math.max(depth / slop - 1, 0) / (RED_DEPTH - 1), 1);
      addSpike(
        spikes,
        from.copy(position),
        direction,
        size * (0.15 + load / (load + 1.5)),
        size * 0.04,
        NORMAL,
      );
      if (redness > 0)
        addSpike(spikes, from.addScaled(direction, -depth / 2), direction, depth, size * 0.07, DEEP);
      dots.add(position, color.lerpColors(SHALLOW, DEEP[0], redness));
    }
  }
}

export const paintContacts: Painter = (layers, world) => addContacts(layers, world, world.readContacts());
