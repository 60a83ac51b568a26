import {
  DynamicDrawUsage,
  InstancedBufferAttribute,
  type InstancedMesh,
  type Matrix4,
  Sphere,
  Vector3,
} from 'three';
import type { RigidBody, Shape } from '../../engine/index.js';
import { refuse } from '../../engine/math/input.js';
import { type BodyHandlers, type BodySettings, HANDLER_EVENTS, MOTION_SETTINGS } from './body-props.js';
import { type BodyOwner, bodyObjects } from '../fit/body-objects.js';
import type { Collider } from '../fit/collider-source.js';
import type { ColliderProps } from '../fit/object-collider.js';
import { shapeFromGeometry } from '../fit/shape-from.js';
import {
  type BodyInstance,
  InstanceBody,
  type InstanceEvent,
  type InstanceKey,
  type InstanceOwner,
} from './instance-body.js';
import { RefSlot, type RefTarget } from './ref-slot.js';
import { InstanceShaders } from '../instance-shaders.js';
import { keepValue, sameValue } from '../same-value.js';
import { readGeometryState, MeshChangeDetector } from '../fit/mesh-change-detector.js';
import type { ParentTransform } from '../driver/parent-transform.js';
import type { BindingHost, SceneBinding } from '../driver/binding-host.js';
import { shapeAtScale } from '../fit/moved-shape.js';
import { readShape } from '../../engine/shapes/read-shape.js';

export interface InstancedProps extends BodySettings, BodyHandlers<InstanceEvent>, ColliderProps {
  instances: readonly BodyInstance[];
  bodiesRef?: RefTarget<ReadonlyMap<InstanceKey, RigidBody>>;
}

const LABEL = '<InstancedBodies>';

/** Ties keyed bodies to the instances of one InstancedMesh, in the order of their list. */
export class InstancedBinding implements SceneBinding, InstanceOwner, BodyOwner {
  readonly meshRef: { current: InstancedMesh | null } = { current: null };
  mesh!: InstancedMesh;

  private props!: InstancedProps;
  private instances = new Map<InstanceKey, InstanceBody>();
  private readonly bodies = new Map<InstanceKey, RigidBody>();
  private readonly slot = new RefSlot<ReadonlyMap<InstanceKey, RigidBody>>();
  private readonly meshChanges = new MeshChangeDetector();
  private readonly shaders = new InstanceShaders();
  /** By type and scale. */
  private readonly shapes = new Map<string, { given: Shape | undefined; shape: Shape }>();
  private isHidden = false;
  private readonly forwarders: Record<string, (event: never) => void> = {};
  /** The component's own body props, which every instance starts from. */
  private shared: Record<string, unknown> = {};
  private parent: ParentTransform | null = null;
  /** Bounds that never go stale: fitting them to moving instances would cost more than culling saves. */
  private readonly everywhere = new Sphere(new Vector3(), Infinity);

  constructor(private readonly host: BindingHost) {}

  /** Takes a render's props. */
  update(props: InstancedProps): void {
    const { host, props: last } = this;
    if (!Array.isArray(props.instances)) refuse(`instances of ${LABEL}`, 'an array', props.instances);
    this.props = props;
    this.mesh = this.meshRef.current!;
    bodyObjects.set(this.mesh, this);
    host.scene.add(this);
    host.scene.pollMeshes(this);

    const shared = this.readShared();
    const refit =
      this.hasNewGeometry() ||
      props.collider !== last.collider ||
      props.shape !== last.shape ||
      props.scaleShape !== last.scaleShape ||
      !sameValue(props.colliderOptions, last.colliderOptions);
    host.scene.objectsMayHaveMoved();
    if (refit || props.instances !== last.instances || !sameValue(shared, this.shared)) {
      this.shared = shared;
      this.reconcile(refit);
    } else this.syncPose(false);
    this.shaders.update(this.mesh);
    this.slot.set(props.bodiesRef, this.bodies);
  }

  syncPose(parentWasDrawn: boolean): boolean {
    const parent = this.readParent();
    if (parent === this.parent) return false;
    this.parent = parent;
    for (const instance of this.instances.values()) instance.poseChanged(parent, parentWasDrawn);
    this.fillRefs();
    return true;
  }

  syncMeshes(): boolean {
    const changed = this.hasNewGeometry();
    if (changed) this.reconcile(true);
    if (this.meshChanges.isEmpty && !this.props.shape && this.props.collider !== false) {
      this.host.log.warn(`${LABEL} has no geometry to fit colliders to. Give it one as a child or a prop.`);
    }
    return changed;
  }

  bodyAt(instanceId = -1): RigidBody | null {
    return [...this.instances.values()][instanceId]?.body ?? null;
  }

  resetPose(): void {
    for (const instance of this.instances.values()) instance.resetPose();
  }

  resetBody(): void {
    this.parent = this.readParent();
    for (const instance of this.instances.values()) instance.resetBodyIn(this.parent);
  }

  release(): void {
    this.host.scene.remove(this);
    for (const instance of this.instances.values()) instance.release();
    this.instances.clear();
    this.bodies.clear();
    this.slot.set(null, null);
  }

  setHidden(isHidden: boolean): void {
    this.isHidden = isHidden;
    for (const instance of this.instances.values()) instance.setHidden(isHidden);
  }

  shapeFor(instance: BodyInstance, scale: Vector3): Collider | null {
    const { shapes, props } = this;
    const { shape: given = props.shape, scaleShape = props.scaleShape, type } = instance;
    if (given && !scaleShape) return given;
    if (!given && props.collider === false) return false;
    if (!given && this.meshChanges.isEmpty) return null;
    // Instances of one scale share a shape. Single precision hides the rounding that a rotation leaves in a scale.
    const key = `${type} ${Math.fround(scale.x)} ${Math.fround(scale.y)} ${Math.fround(scale.z)}`;
    const known = shapes.get(key);
    if (known && known.given === given) return known.shape;
    const { refit, ...options } = props.colliderOptions ?? {};
    if (shapes.size > props.instances.length) shapes.clear();
    const shape = given
      ? shapeAtScale(readShape('shape', given), scale)
      : shapeFromGeometry(this.mesh.geometry, props.collider || undefined, {
          ...options,
          type,
          scale,
        });
    shapes.set(key, { given, shape });
    return shape;
  }

  setMatrix(index: number, matrix: Matrix4): void {
    const { mesh } = this;
    mesh.setMatrixAt(index, matrix);
    mesh.instanceMatrix.needsUpdate = true;
    mesh.boundingSphere = this.everywhere;
    this.everywhere.radius = Infinity;
    mesh.boundingBox = null;
  }

  private hasNewGeometry(): boolean {
    const { meshChanges, props } = this;
    const isWatched = meshChanges.isEmpty || props.colliderOptions?.refit !== false;
    return isWatched && meshChanges.update(this.mesh, readGeometryState);
  }

  private readParent(): ParentTransform {
    return this.host.scene.track(this.mesh).read();
  }

  /** Handlers are wrapped in stable functions, so that a new inline handler does not update every instance. */
  private readShared(): Record<string, unknown> {
    const { props, forwarders } = this;
    const shared: Record<string, unknown> = {
      name: props.name,
      userData: props.userData,
      ignore: keepValue(props.ignore),
    };
    for (const key of MOTION_SETTINGS) if (props[key] !== undefined) shared[key] = keepValue(props[key]);
    for (const name of Object.keys(HANDLER_EVENTS) as (keyof BodyHandlers)[]) {
      if (props[name]) shared[name] = forwarders[name] ??= (event) => this.props[name]?.(event);
    }
    return shared;
  }

  /** Matches the bodies to `props.instances` by key, creating, updating and removing them. */
  private reconcile(refit: boolean): void {
    const { host, props, instances: last } = this;
    const parent = (this.parent = this.readParent());
    const next = new Map<InstanceKey, InstanceBody>();
    if (refit) this.shapes.clear();
    // WebGPU refuses an empty buffer.
    this.reserve(Math.max(props.instances.length, 1));
    props.instances.forEach((given, i) => {
      if (!given) return host.log.warn(`${LABEL} leaves out instances[${i}], which is ${given}.`);
      const key = given.key ?? i;
      if (next.has(key))
        return host.log.warn(`${LABEL} has two instances with the key '${key}', and shows the first.`);
      const merged = { ...this.shared, key } as Record<string, unknown>;
      if (given.density) merged.mass = undefined;
      for (const name in given) merged[name] = given[name as keyof BodyInstance] ?? merged[name];
      const instance = last.get(key) ?? new InstanceBody(host, this);
      instance.update(merged as unknown as BodyInstance, next.size, parent, refit);
      if (this.isHidden) instance.setHidden(true);
      next.set(key, instance);
    });
    for (const [key, instance] of last) if (!next.has(key)) instance.release();
    this.instances = next;
    this.mesh.count = next.size;
    this.mesh.boundingBox = null;
    this.fillRefs();
    host.requestFrame();
  }

  /** Grows the mesh's buffers in place, so that its `ref` stays the same object. */
  private reserve(count: number): void {
    const { mesh } = this;
    const { instanceMatrix, instanceColor } = mesh;
    if (count <= instanceMatrix.count) return;
    const capacity = Math.max(count, 2 * instanceMatrix.count);
    const widen = ({ array, itemSize }: InstancedBufferAttribute): InstancedBufferAttribute => {
      const wider = new Float32Array(capacity * itemSize);
      wider.set(array);
      return new InstancedBufferAttribute(wider, itemSize);
    };
    // Frees the smaller buffers on the GPU.
    mesh.dispose();
    mesh.instanceMatrix = widen(instanceMatrix).setUsage(DynamicDrawUsage);
    mesh.instanceColor = instanceColor && widen(instanceColor);
  }

  private fillRefs(): void {
    this.bodies.clear();
    for (const [key, { body }] of this.instances) if (body) this.bodies.set(key, body);
  }
}
