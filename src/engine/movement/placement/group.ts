import { refuse } from '../../math/input.js';
import { Quat } from '../../math/quat.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { looseCompound } from '../../shapes/compound.js';
import type { CompoundPart, Shape } from '../../shapes/shape.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import { worldOf } from '../../world/bodies/body.js';
import type { Bodies } from './placement-types.js';
import { readBody } from '../../world/bodies/read-body.js';

function readBodies(value: Bodies): RigidBody[] {
  if (!Array.isArray(value)) return [readBody('body', value)];
  if (value.length === 0) refuse('bodies', 'a list of one or more', value);
  const bodies = Array.from(value, (body, i) => readBody(`bodies[${i}]`, body));
  const stranger = bodies.findIndex((body) => worldOf(body) !== worldOf(bodies[0]));
  if (stranger >= 0) refuse(`bodies[${stranger}]`, 'in the same world as the first', bodies[stranger].name);
  return [...new Set(bodies)].filter((body, i) => i === 0 || !body.removed);
}

/** Bodies that act as one. Its frame is the first one's. */
export class Group {
  readonly bodies: readonly RigidBody[];
  /** Each body's shape and its pose in that frame. */
  private readonly parts = new Map<RigidBody, CompoundPart>();
  private readonly shapes = new Map<string, Shape>();

  /** `firstShape` stands in for the first body's own. */
  constructor(bodies: Bodies, firstShape?: Shape) {
    this.bodies = readBodies(bodies);
    const [first] = this.bodies;
    const frame = first.readTransform(new Transform());
    const inverse = first.getQuaternion(new Quat()).invert();
    for (const body of this.bodies) {
      const position = body.getPosition(new Vec3());
      const quaternion = body.getQuaternion(new Quat());
      this.parts.set(body, {
        shape: body === first ? (firstShape ?? body.shape) : body.shape,
        position: frame.applyInverse(position, position),
        quaternion: quaternion.product(inverse, quaternion),
      });
    }
  }

  has(body: RigidBody): boolean {
    return this.parts.has(body);
  }

  /** Some of the bodies as one shape, in the group's frame. */
  shapeOf(members: readonly RigidBody[]): Shape {
    if (members.length === 1 && members[0] === this.bodies[0]) return this.parts.get(members[0])!.shape;
    const key = members.map(({ serial }) => serial).join();
    if (!this.shapes.has(key))
      this.shapes.set(key, looseCompound(members.map((body) => this.parts.get(body)!)));
    return this.shapes.get(key)!;
  }

  /** Puts the first body at a position and, if one is given, a rotation. The others keep their places on it. */
  place(position: Vec3, rotation?: Quat): void {
    const [first, ...others] = this.bodies;
    const shift = new Vec3().difference(position, first.getPosition(new Vec3()));
    // A body that has not moved is left asleep.
    if (!rotation && shift.isZero()) return;
    first.set(rotation ? { position, quaternion: rotation } : { position });
    for (const body of others) {
      const part = this.parts.get(body)!;
      if (!rotation) body.setPosition(body.getPosition(new Vec3()).add(shift));
      else
        body.set({
          position: rotation.rotate(new Vec3().copy(part.position)).add(position),
          quaternion: new Quat().product(rotation, new Quat().copy(part.quaternion)),
        });
    }
  }
}
