import type { JointBreakEvent, JointOptions, PhysicsJoint, RigidBody } from '../../engine/index.js';
import { hasBroken } from '../../engine/world/inspect.js';
import { RefSlot, type RefTarget } from './ref-slot.js';
import { changesIn } from '../same-value.js';
import type { BindingHost, SceneJoint } from '../driver/binding-host.js';

/** A body, or a `bodyRef` that holds one or will. */
export type BodySource = RigidBody | { readonly current: RigidBody | null } | null;

export interface DeclaredJoint extends Omit<JointOptions, 'a' | 'b'> {
  a: BodySource;
  b?: BodySource;
  ref?: RefTarget<PhysicsJoint>;
  onBreak?(event: JointBreakEvent): void;
}

const SETTINGS = [
  'anchor',
  'anchorB',
  'axis',
  'limits',
  'motor',
  'swing',
  'twist',
  'friction',
  'length',
  'frequency',
  'dampingRatio',
  'collide',
  'breakForce',
  'breakTorque',
  'enabled',
] as const;

function resolve<T extends BodySource | undefined>(source: T): RigidBody | null | Extract<T, undefined> {
  return (source && 'current' in source ? (source.current ?? null) : source) as RigidBody | null;
}

/** Keeps a joint between whichever bodies its refs hold, for as long as both are there and it has not broken. */
export class JointBinding implements SceneJoint {
  private props: DeclaredJoint | null = null;
  private joint: PhysicsJoint | null = null;
  /** The bodies of the last attempt to create the joint, so that a failed one is not repeated on every frame. */
  private a: RigidBody | null = null;
  private b: RigidBody | null | undefined = null;
  private applied: Record<string, unknown> = {};
  private isHidden = false;
  /** Whether `isHidden` has changed since the settings were last applied. */
  private isSwitched = false;
  private readonly slot = new RefSlot<PhysicsJoint>();

  constructor(private readonly host: BindingHost) {}

  /** Read from the joint and not from its event, which a replay drops. */
  private get isBroken(): boolean {
    return !!this.joint && hasBroken(this.joint);
  }

  /** Takes a render's props. */
  update(props: DeclaredJoint): void {
    if (!this.joint || (props.type !== this.props!.type && !this.isBroken)) this.disconnect();
    else if (props.type !== this.props!.type) this.host.sceneChanged();
    this.props = props;
    this.host.scene.addJoint(this);
    this.connect();
    this.updateSettings();
    this.slot.set(props.ref, this.joint);
  }

  /** It takes effect in the next `connect`, since StrictMode hides and shows at once. */
  setHidden(isHidden: boolean): void {
    this.isSwitched ||= isHidden !== this.isHidden;
    this.isHidden = isHidden;
  }

  connect(): void {
    if (this.isSwitched) this.updateSettings();
    const a = resolve(this.props!.a);
    const b = resolve(this.props!.b);
    if (a === this.a && b === this.b) return;
    const { isBroken } = this;
    // It stays broken whatever its bodies, but a replay would now go differently.
    if (isBroken) this.host.sceneChanged();
    else this.disconnect();
    this.a = a;
    this.b = b;
    if (isBroken || a === null || b === null) return;
    if ([a, b].some((body) => body && 'isObject3D' in body)) {
      return this.host.log.warn(
        "<Joint> was given a body's ref, which is its Object3D. Give it the bodyRef.",
      );
    }
    const settings = this.changedSettings();
    try {
      this.joint = this.host.world.createJoint({ ...settings, type: this.props!.type, a, b });
      this.host.scene.jointCreated(this, this.joint);
      this.settingsApplied(settings);
    } catch (error) {
      this.host.log.error('<Joint>', error);
    }
    this.slot.set(this.props!.ref, this.joint);
  }

  disconnect(): void {
    if (this.joint) this.host.sceneChanged();
    this.joint?.remove();
    this.joint = this.a = this.b = null;
    this.applied = {};
    this.slot.set(null, null);
  }

  reportBreak(event: JointBreakEvent): void {
    // An earlier handler of the same step may have unmounted it.
    if (event.joint !== this.joint) return;
    this.host.log.guard('onBreak of <Joint>', () => this.props!.onBreak?.(event));
  }

  release(): void {
    this.host.scene.removeJoint(this);
    this.disconnect();
  }

  private changedSettings(): Record<string, unknown> | undefined {
    return changesIn(this.isHidden ? { ...this.props, enabled: false } : this.props!, this.applied, SETTINGS);
  }

  private updateSettings(): void {
    const changes = this.changedSettings();
    this.isSwitched = false;
    if (!this.joint || !changes) return;
    try {
      this.joint.set(changes);
      this.settingsApplied(changes);
    } catch (error) {
      this.host.log.error('<Joint>', error);
    }
  }

  private settingsApplied(settings: object | undefined): void {
    Object.assign(this.applied, settings);
    this.host.sceneChanged();
  }
}
