import type { Material, Mesh, Object3D, Ray } from 'three';
import type { PhysicsWorld, QueryHit, QueryOptions, RigidBody } from '../engine/index.js';
import { isVisible, partsOf, StandIn } from '../three/recording/stand-in.js';

/** A body from `createBody` has none. */
function objectOf({ view, object }: RigidBody): Object3D | null {
  return view instanceof StandIn ? view.object : object;
}

function visibleMaterialsOf(object: Object3D): Material[] {
  return partsOf(object)
    .flatMap((part) => (isVisible(part) && (part as Mesh).material) || [])
    .filter(({ visible }) => visible);
}

/** A sensor that one can see through is a zone, and the click is meant for what is in it. */
function isSeen(body: RigidBody): boolean {
  const object = objectOf(body);
  if (!object) return !body.sensor;
  return visibleMaterialsOf(object).some(({ transparent }) => !(body.sensor && transparent));
}

/** The body that a click along `ray` means: the nearest that can be seen, or else a bare collider. */
export function bodyUnder({ origin, direction }: Ray, world: PhysicsWorld): RigidBody | null {
  const cast = (options: QueryOptions): QueryHit | null => world.raycast(origin, direction, options);
  const solid = cast({ filter: isSeen });
  // By itself, so that the sensor parts of solid bodies do not count.
  const sensor = cast({
    sensors: true,
    maxDistance: solid?.distance,
    filter: (it) => it.sensor && isSeen(it),
  });
  return (sensor ?? solid ?? cast({ filter: (it) => isVisible(objectOf(it)) }))?.body ?? null;
}
