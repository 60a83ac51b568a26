import { Box3, Quaternion, Vector3 } from 'three';
import type { PlacementOptions, QueryHit, QueryOptions, RigidBody } from '../../../engine/index.js';
import { compound } from '../../../engine/shapes/compound.js';
import { Mover } from '../../../engine/movement/placement/mover.js';
import { raycast } from '../../../engine/queries/raycast.js';
import { worldOf } from '../../../engine/world/bodies/body.js';
import { isSameRotation, type Placing, UNMOVED } from './proposal.js';

const AT_REST = [0, 0, 0];

export function placingOf(body: RigidBody): Placing {
  return { position: body.getPosition(new Vector3()), rotation: body.getQuaternion(new Quaternion()) };
}

/** All the bodies that one gesture moves as one. Its pose is the lead's. */
export class Party implements Placing {
  /** Where the gesture has put it. */
  readonly position: Vector3;
  readonly rotation: Quaternion;
  readonly start: Placing;
  /** Round the solid parts of the lead and what is nested in it, in the lead's frame. */
  readonly bounds: Box3;
  /** World units to a metre. */
  readonly unit: number;
  /** Against gravity. */
  readonly up: Vector3;
  private readonly starts: Map<RigidBody, Placing>;

  /** `nested` are parts of the same product, and `companions` are other things that go along. */
  constructor(
    readonly lead: RigidBody,
    readonly nested: readonly RigidBody[] = [],
    readonly companions: readonly RigidBody[] = [],
  ) {
    ({ position: this.position, rotation: this.rotation } = placingOf(lead));
    this.starts = new Map([lead, ...nested, ...companions].map((body) => [body, placingOf(body)]));
    this.start = this.starts.get(lead)!;
    const { shape } = new Mover([lead, ...nested], {});
    const { min, max } = (shape.kind === 'compound' && shape !== lead.shape ? compound(shape.parts) : shape)
      .bounds;
    this.bounds = new Box3(new Vector3().copy(min), new Vector3().copy(max));
    this.unit = worldOf(lead).unitsPerMeter;
    this.up = upOf(lead);
  }

  /** The lead, then the others that are still there. */
  get bodies(): RigidBody[] {
    return [...this.starts.keys()].filter((body) => body === this.lead || !body.removed);
  }

  /** Half the diagonal of `bounds`. */
  get radius(): number {
    return this.bounds.min.distanceTo(this.bounds.max) / 2;
  }

  /** Of `bounds`, along a unit direction in world space. */
  widthAlong(direction: Vector3): number {
    const { x, y, z } = direction.clone().applyQuaternion(this.rotation.clone().invert());
    return this.bounds.getSize(new Vector3()).dot(new Vector3(Math.abs(x), Math.abs(y), Math.abs(z)));
  }

  has(body: RigidBody): boolean {
    return this.starts.has(body);
  }

  /** The first obstacle that a ray meets. */
  obstacleAlong(
    origin: Vector3,
    direction: Vector3,
    maxDistance: number,
    filter?: PlacementOptions['filter'],
  ): QueryHit | null {
    const isObstacle = (other: RigidBody): boolean =>
      !this.has(other) && this.bodies.some((body) => body.meets(other)) && (!filter || filter(other));
    if (direction.lengthSq() === 0) return null;
    return raycast(worldOf(this.lead), origin, direction, { maxDistance, filter: isObstacle });
  }

  /** The first body of some collision groups that a ray meets. */
  surfaceAlong(origin: Vector3, direction: Vector3, options: QueryOptions): QueryHit | null {
    if (direction.lengthSq() === 0) return null;
    const filter = (other: RigidBody): boolean => !this.has(other) && (options.filter?.(other) ?? true);
    return raycast(worldOf(this.lead), origin, direction, { ...options, filter });
  }

  /** The middle of `bounds` in world space. */
  centreAt({ position, rotation }: Placing): Vector3 {
    return this.bounds.getCenter(new Vector3()).applyQuaternion(rotation).add(position);
  }

  isAt({ position, rotation }: Placing): boolean {
    return (
      this.position.distanceTo(position) <= UNMOVED * this.unit && isSameRotation(this.rotation, rotation)
    );
  }

  /** A copy of its pose. */
  save(): Placing {
    return { position: this.position.clone(), rotation: this.rotation.clone() };
  }

  place({ position, rotation }: Placing): void {
    this.position.copy(position);
    this.rotation.copy(rotation);
    for (const body of this.bodies) this.placeMember(body);
  }

  /** Takes in where a placement function has left the lead. */
  read(): void {
    this.lead.getPosition(this.position);
    this.lead.getQuaternion(this.rotation);
  }

  /** Keeps dynamic bodies where the gesture put them, against gravity and knocks. */
  hold(): void {
    for (const body of [this.lead, ...this.companions]) {
      if (body.type !== 'dynamic') continue;
      this.placeMember(body);
      body.set({ linearVelocity: AT_REST, angularVelocity: AT_REST });
    }
  }

  /** Puts each body back to the bit. */
  revert(): void {
    this.position.copy(this.start.position);
    this.rotation.copy(this.start.rotation);
    for (const [body, { position, rotation }] of this.starts) body.set({ position, quaternion: rotation });
  }

  private placeMember(body: RigidBody): void {
    if (body === this.lead) return body.set({ position: this.position, quaternion: this.rotation });
    const { position, rotation } = this.starts.get(body)!;
    const isTurned = !this.rotation.equals(this.start.rotation);
    const turn = isTurned
      ? this.start.rotation.clone().invert().premultiply(this.rotation)
      : new Quaternion();
    body.set({
      position: position.clone().sub(this.start.position).applyQuaternion(turn).add(this.position),
      quaternion: turn.multiply(rotation),
    });
  }
}

/** Against the gravity of a body's world, or +Y where there is none. */
export function upOf(body: RigidBody): Vector3 {
  const up = new Vector3().sub(worldOf(body).settings.gravity).normalize();
  return up.lengthSq() > 0 ? up : up.set(0, 1, 0);
}
