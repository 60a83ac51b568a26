import type { JointOptions, PhysicsJoint, RigidBody } from '../../engine/index.js';
import { RefSlot, type RefTarget } from './ref-slot.js';
import { changesIn } from '../same-value.js';
import type { SceneJoint, WorldDriver } from '../driver/world-driver.js';

/** A body, or a `bodyRef` that holds one or will. */
export type BodySource = RigidBody | { readonly current: RigidBody | null } | null;

export interface DeclaredJoint extends Omit<JointOptions, 'a' | 'b'> {
  a: BodySource;
  b?: BodySource;
  ref?: RefTarget<PhysicsJoint>;
}

const SETTINGS = [
  'anchor',
  'anchorB',
  'axis',
  'limits',
  'motor',
  'length',
  'frequency',
  'dampingRatio',
  'collide',
] as const;

function resolve<T extends BodySource | undefined>(source: T): RigidBody | null | Extract<T, undefined> {
  return (source && 'current' in source ? (source.current ?? null) : source) as RigidBody | null;
}

/** Keeps a joint between whichever bodies its refs hold, for as long as both are there. */
export class JointBinding implements SceneJoint {
  private props: DeclaredJoint | null = null;
  private joint: PhysicsJoint | null = null;
  /** What the joint was last made from, or failed to be. */
  private a: RigidBody | null = null;
  private b: RigidBody | null | undefined = null;
  private applied: Record<string, unknown> = {};
  private readonly slot = new RefSlot<PhysicsJoint>();

  constructor(private readonly driver: WorldDriver) {}

  /** Takes a render's props. */
  update(props: DeclaredJoint): void {
    if (!this.joint || props.type !== this.joint.type) this.disconnect();
    this.props = props;
    this.driver.joints.add(this);
    this.connect();
    this.apply();
  }

  connect(): void {
    const a = resolve(this.props!.a);
    const b = resolve(this.props!.b);
    if (a === this.a && b === this.b) return;
    this.disconnect();
    this.a = a;
    this.b = b;
    if (a === null || b === null) return;
    if ([a, b].some((body) => body && 'isObject3D' in body)) {
      return this.driver.warn("<Joint> was given a body's ref, which is its Object3D. Give it the bodyRef.");
    }
    this.apply((settings) => {
      this.joint = this.driver.world.createJoint({ ...settings, type: this.props!.type, a, b });
      // Their order affects the motion, so a replay must make them in this one.
      this.driver.joints.delete(this);
      this.driver.joints.add(this);
    });
  }

  disconnect(): void {
    if (this.joint) this.driver.timeline.sceneChanged();
    this.joint?.remove();
    this.joint = this.a = this.b = null;
    this.applied = {};
    this.slot.set(null, null);
  }

  release(): void {
    this.driver.joints.delete(this);
    this.disconnect();
  }

  /** Hands the settings that changed to `create`, or else to the joint. */
  private apply(create?: (settings?: object) => void): void {
    const { driver, applied } = this;
    const props = this.props!;
    const changes = changesIn(props, applied, SETTINGS);
    if (create || (this.joint && changes)) {
      try {
        if (create) create(changes);
        else this.joint!.set(changes!);
        Object.assign(applied, changes);
        driver.timeline.sceneChanged();
      } catch (error) {
        driver.report('<Joint>', error);
      }
    }
    this.slot.set(props.ref, this.joint);
  }
}
