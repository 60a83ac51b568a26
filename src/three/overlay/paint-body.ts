import type { RigidBody } from '../../engine/index.js';
import type { Painter } from './overlay.js';
import { addCollider } from './paint-colliders.js';
import { addContacts } from './paint-contacts.js';

/** One body's collider and contacts. */
export function paintBody(body: RigidBody): Painter {
  return (layers, world, alpha) => {
    if (body.removed) return;
    addCollider(layers.lines, body, alpha);
    addContacts(layers, world, world.readContacts(body));
  };
}
