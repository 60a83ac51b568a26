import type { Object3D } from 'three';
import type { RigidBody } from '../../engine/index.js';
import { BodyBinding } from '../bindings/body-binding.js';
import { POSE_PROPS } from '../bindings/pose-props.js';
import type { BodyView } from '../driver/binding-host.js';
import type { WorldDriver } from '../driver/world-driver.js';
import { bodyObjects } from '../fit/body-objects.js';
import { isAtOrBelow } from '../measure/nesting.js';
import { changesIn, sameValue } from '../same-value.js';
import type { DragRules } from './drag-rules.js';
import type { DragPose, MovedBody } from './drag-types.js';
import { Party, placingOf } from './pipeline/party.js';
import { findRiders } from './pipeline/riders.js';
import { RootFrame } from './pipeline/root-frame.js';

const localPoseOf = ({ position, quaternion }: Object3D): DragPose => ({
  position: position.toArray(),
  quaternion: quaternion.toArray(),
});

/** The object whose pose a `<Draggable>` reports: the outermost body in it, or a `<Body>` with no mesh round that. */
export function rootOf(object: Object3D, draggable: Object3D | null): Object3D {
  let root = object;
  for (
    let at = object.parent;
    at && draggable && at !== draggable && isAtOrBelow(at, draggable);
    at = at.parent
  )
    if (bodyObjects.has(at)) root = at;
  return root;
}

/**
 * A gesture's party as the scene draws it. A nested body follows its parent's object, so if the gesture moved it too it
 * would go twice as far. It is therefore put back after each action, and its parent then brings it along.
 */
export class DragSubject {
  readonly party: Party;
  /** Those that the scene moves. Under a `<Body>` with no mesh, the lead is one. */
  private readonly followers: RigidBody[];
  private readonly startPose: DragPose;
  readonly frame: RootFrame;
  /** Each binding's pose props as the gesture began. */
  private readonly givenPoses = new Map<BodyBinding, Record<string, unknown>>();
  /** The positions that `pose` has given out, which an app may feed back as props. */
  private readonly reported = new WeakSet<object>();
  private lastReported: DragPose | undefined;

  constructor(
    private readonly driver: WorldDriver,
    lead: RigidBody,
    readonly root: Object3D,
    rules: DragRules,
  ) {
    const bodiesBelow = (objects: Object3D[]): RigidBody[] =>
      driver.world.bodies.filter((body) =>
        objects.some((above) => body.object !== above && isAtOrBelow(body.object, above)),
      );
    const below = bodiesBelow([root]);
    const chosen = [...new Set([lead, ...below, ...rules.with])];
    const going = rules.carry ? [...chosen, ...findRiders(chosen, rules.filter)] : chosen;
    const others = going.filter((body) => body !== lead && !below.includes(body));
    const belowOthers = bodiesBelow(others.flatMap(({ object }) => object ?? [])).filter(
      (body) => body !== lead,
    );
    this.followers = [...new Set([...below, ...belowOthers])];
    this.party = new Party(
      lead,
      below.filter((body) => body !== lead),
      [...new Set([...others, ...belowOthers])].filter((body) => !below.includes(body)),
    );
    this.startPose = localPoseOf(root);
    this.frame = new RootFrame(root.parent!, root, this.party);
    for (const binding of [bodyObjects.get(root), ...others.map(({ view }) => view)])
      if (binding instanceof BodyBinding)
        this.givenPoses.set(binding, changesIn(binding.props, {}, POSE_PROPS) ?? {});
  }

  get pose(): DragPose {
    const pose = localPoseOf(this.root);
    this.reported.add(pose.position);
    this.lastReported = pose;
    return pose;
  }

  /** Runs an action with the whole party in place, and shows the result. */
  run<T>(action: () => T): T {
    const { party, followers } = this;
    const shown = followers.map(placingOf);
    party.place(party.save());
    try {
      return action();
    } finally {
      followers.forEach((body, i) =>
        body.set({ position: shown[i].position, quaternion: shown[i].rotation }),
      );
      this.draw();
    }
  }

  /** Those that went along, and those given, with their poses in their parents' frames. */
  posesOf(shoved: readonly RigidBody[]): MovedBody[] {
    const along = this.party.companions.filter((body) => !body.removed && !this.followers.includes(body));
    return [...along, ...shoved].map((body) => {
      if (body.view instanceof BodyBinding) body.view.draw(1);
      const { position, rotation } = placingOf(body);
      const inWorld = { position: position.toArray(), quaternion: rotation.toArray() };
      return { body, ...(body.view instanceof BodyBinding ? localPoseOf(body.view.object!) : inWorld) };
    });
  }

  /** After a cancel: a body whose pose props have changed meanwhile, as by an undo, goes where they say. */
  obeyProps(): void {
    for (const [binding, given] of this.givenPoses) {
      const { position } = binding.props;
      const isEcho =
        binding.object === this.root &&
        (this.reported.has(Object(position)) || sameValue(position, this.lastReported?.position ?? null));
      if (isEcho || !changesIn(binding.props, given, POSE_PROPS)) continue;
      binding.resetPose();
      this.driver.scene.objectsMayHaveMoved();
      binding.resetBody();
    }
    this.driver.syncNow();
  }

  private draw(): void {
    const { party, root } = this;
    if (this.followers.includes(party.lead)) this.moveRoot();
    for (const body of party.bodies)
      if (!this.followers.includes(body)) (body.view as BodyView | undefined)?.draw(1);
    if (this.followers.length > 0 && root.parent) this.driver.syncNow();
  }

  private moveRoot(): void {
    const { party, root } = this;
    const { position, quaternion } = party.isAt(party.start) ? this.startPose : this.frame.poseAt(party);
    root.position.fromArray(position);
    root.quaternion.fromArray(quaternion);
  }
}
