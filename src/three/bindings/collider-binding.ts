import { Matrix4, type Object3D } from 'three';
import {
  compound,
  type PartOptions,
  type PairEvent,
  type RigidBody,
  type Shape,
} from '../../engine/index.js';
import { readPartOptions } from '../../engine/shapes/part-options.js';
import { readShape } from '../../engine/shapes/read-shape.js';
import type { BindingHost, MeshReader, SceneLink } from '../driver/binding-host.js';
import { bodyObjects } from '../fit/body-objects.js';
import type { ColliderSource } from '../fit/collider-source.js';
import { ScaledShape } from '../fit/moved-shape.js';
import { sameShape } from '../../engine/shapes/definition.js';
import { sameValue } from '../same-value.js';
import { BodyBinding } from './body-binding.js';
import {
  type HandlerName,
  type HandlerOwner,
  type Subscriptions,
  updateSubscriptions,
} from './body-events.js';
import { type BodyHandlers, HANDLER_EVENTS } from './body-props.js';
import { warnOfRunawayBounce } from './foreign-props.js';
import { type ListedPart, ownerOf, PartList } from './part-list.js';

export interface DeclaredCollider extends PartOptions, Omit<BodyHandlers, 'onSleep' | 'onWake'> {
  /** What it is. It grows and stretches with the scale, as a mesh in its place would. */
  shape: Shape;
}

const LABEL = '<Collider>';

const place = new Matrix4();

/** Makes a shape a part of the nearest body above its object or, where there is none, a fixed body. */
export class ColliderBinding implements ListedPart, HandlerOwner, MeshReader, SceneLink {
  readonly objectRef: { current: Object3D | null } = { current: null };
  object!: Object3D;
  shape!: Shape;
  options: PartOptions = {};
  props!: DeclaredCollider;

  private isHidden = false;
  private lists: PartList[] = [];
  /** The object of the body that it is part of, and its matrix there. */
  private owner: Object3D | null = null;
  private readonly matrix = new Matrix4();
  private alone: BodyBinding | null = null;
  private readonly scaled = new ScaledShape();
  private body: RigidBody | null = null;
  private subscriptions: Subscriptions | null = null;

  /** `id` names a part that has handlers but no name, as its events are known by that. */
  constructor(
    private readonly host: BindingHost,
    private readonly id: string,
  ) {}

  /** Takes a render's props. Bad ones are logged, and leave it as it was. */
  update(props: DeclaredCollider): void {
    const { host } = this;
    this.object = this.objectRef.current ?? this.object;
    try {
      const shape = readShape('shape', props.shape);
      const isHeard = Object.keys(HANDLER_EVENTS).some((name) => props[name as keyof DeclaredCollider]);
      const options = readPartOptions(LABEL, {
        ...props,
        name: props.name ?? (isHeard ? this.id : undefined),
      });
      const isSameShape = this.shape && sameShape(this.shape, shape);
      if (!isSameShape || !sameValue(options, this.options)) this.tellOwner();
      Object.assign(this, { props, options, shape: isSameShape ? this.shape : shape });
    } catch (error) {
      host.log.error(LABEL, error);
    }
    if (!this.shape) return;
    warnOfRunawayBounce(LABEL, this.options, host.log);
    host.scene.pollMeshes(this);
    host.scene.addLink(this);
    this.relist();
  }

  /** By now the body that it is in has mounted, if there is one. */
  connect(): void {
    if (!this.shape) return;
    this.host.scene.removeLink(this);
    this.relist();
    this.syncMeshes();
    if (!this.owner) return this.standAlone();
    const owner = bodyObjects.get(this.owner)!;
    if (!owner.partsChanged)
      this.host.log.warn(`<InstancedBodies> takes no ${LABEL}. Give it a compound as its shape.`);
    else this.attach(this.isHidden ? null : owner.bodyAt());
  }

  setHidden(isHidden: boolean): void {
    if (isHidden === this.isHidden) return;
    this.isHidden = isHidden;
    this.host.scene.addLink(this);
    this.host.requestFrame();
  }

  /** Sees whether it has moved within its body, or to another. */
  syncMeshes(): boolean {
    const owner = ownerOf(this.object, place);
    if (owner === this.owner && (!owner || place.equals(this.matrix))) return false;
    this.tellOwner();
    this.matrix.copy(place);
    if (owner === this.owner) return true;
    this.owner = owner;
    this.tellOwner();
    this.leave();
    this.host.scene.addLink(this);
    return true;
  }

  attach(body: RigidBody | null): void {
    if (body !== this.body) {
      for (const unsubscribe of Object.values(this.subscriptions ?? {})) unsubscribe?.();
      this.subscriptions = null;
    }
    this.body = body;
    if (body) this.subscriptions = updateSubscriptions(body, this, this.subscriptions);
  }

  callHandler(name: HandlerName, event: object): void {
    if ((event as PairEvent).part !== this.options.name) return;
    this.host.log.guard(`${name} of ${LABEL}`, () => (this.props as BodyHandlers)[name]?.(event as never));
  }

  release(): void {
    this.host.scene.stopPollingMeshes(this);
    this.host.scene.removeLink(this);
    this.list([]);
    this.leave();
  }

  private leave(): void {
    this.attach(null);
    this.alone?.release();
    this.alone = null;
  }

  private tellOwner(): void {
    if (this.owner) bodyObjects.get(this.owner)?.partsChanged?.();
  }

  private relist(): void {
    const lists: PartList[] = [];
    if (!this.isHidden) this.object.traverseAncestors((ancestor) => lists.push(PartList.of(ancestor)));
    if (!sameValue(lists, this.lists)) this.list(lists);
  }

  private list(lists: PartList[]): void {
    for (const { listed } of this.lists) listed.delete(this);
    for (const { listed } of lists) listed.add(this);
    this.lists = lists;
    this.tellOwner();
  }

  private standAlone(): void {
    const { shape, props } = this;
    const fit: ColliderSource['fit'] = (_, scale) => {
      const scaled = this.scaled.of(shape, scale);
      return props.name === undefined || shape.kind === 'halfSpace'
        ? scaled
        : compound([{ shape: scaled, name: props.name }]);
    };
    this.alone ??= new BodyBinding(this.host, LABEL);
    this.alone.objectRef.current = this.object;
    // Fiber has set the pose, which the binding reads from the object.
    const pose = { position: undefined, rotation: undefined, quaternion: undefined, scale: undefined };
    this.alone.update(
      { ...props, ...pose, type: 'fixed', enabled: !this.isHidden },
      { inputs: fit, fit },
      null,
      [],
    );
  }
}
