import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { WheelOptions } from '../../engine/index.js';
import { Quat } from '../../engine/math/quat.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { readWheel, WHEEL_OPTIONS } from '../../engine/movement/vehicle/wheel-settings.js';
import type { WheelView } from '../../engine/movement/vehicle/wheel-view.js';
import type { MeshReader, SceneLink } from '../driver/binding-host.js';
import { bodyObjects } from '../fit/body-objects.js';
import { worldScaleOf } from '../transforms.js';
import { ownerOf } from './part-list.js';
import { type ListedWheel, VehicleBinding, type VehicleHost, WHEEL_LABEL } from './vehicle-binding.js';

export type DeclaredWheel = Omit<WheelOptions, 'position'>;

const ONE = new Vector3(1, 1, 1);

const place = new Matrix4();
const scaling = new Matrix4();
const vector = new Vector3();
const quaternion = new Quaternion();
const center = new Vec3();
const turn = new Quat();

/** @internal Makes an object a wheel of the nearest body above it. The object stays put, and the hub inside it is moved. */
export class WheelBinding implements ListedWheel, MeshReader, SceneLink {
  readonly objectRef: { current: Object3D | null } = { current: null };
  readonly hubRef: { current: Object3D | null } = { current: null };

  /** React empties the refs while Suspense hides the objects. */
  private object!: Object3D;
  private hub!: Object3D;
  private options: DeclaredWheel | null = null;
  private isHidden = false;
  private vehicle: VehicleBinding | null = null;
  /** From the object's frame to the chassis's, with every scale in it; the way back; and the first without its offset. */
  private readonly matrix = new Matrix4();
  private readonly inverse = new Matrix4();
  private readonly centred = new Matrix4();

  constructor(private readonly host: VehicleHost) {}

  /** Takes a render's props. Bad ones are logged, and leave it as it was. */
  update(props: DeclaredWheel): void {
    const { host } = this;
    this.object = this.objectRef.current ?? this.object;
    this.hub = this.hubRef.current ?? this.hub;
    try {
      const entries = WHEEL_OPTIONS.map((name) => [name, name === 'position' ? [0, 0, 0] : props[name]]);
      const options = Object.fromEntries(entries) as WheelOptions;
      readWheel('wheel', options, 1);
      this.options = options;
    } catch (error) {
      host.log.error(WHEEL_LABEL, error);
    }
    host.scene.pollMeshes(this);
    host.scene.addLink(this);
  }

  /** By now the body that it is in has mounted, if there is one. */
  connect(): void {
    this.host.scene.removeLink(this);
    if (!this.syncMeshes()) this.vehicle?.put(this.object, this);
    if (!this.vehicle) this.host.log.warn(`${WHEEL_LABEL} does nothing unless it is inside a <Body>.`);
  }

  /** StrictMode hides and shows at once, which must change nothing. So it waits for the next frame. */
  setHidden(isHidden: boolean): void {
    this.isHidden = isHidden;
    this.vehicle?.refitNextFrame();
  }

  /** Sees whether it has moved within its body, or to another. */
  syncMeshes(): boolean {
    const above = ownerOf(this.object, place);
    const owner = above && bodyObjects.get(above)!.partsChanged ? above : undefined;
    if (owner) place.premultiply(scaling.identity().scale(worldScaleOf(owner, vector)));
    if (owner === this.vehicle?.object && (!owner || place.equals(this.matrix))) return false;
    this.matrix.copy(place);
    this.inverse.copy(place).invert();
    this.centred.copy(place).setPosition(0, 0, 0);
    this.vehicle?.delete(this.object);
    this.vehicle = owner ? VehicleBinding.of(this.host, owner) : null;
    this.vehicle?.put(this.object, this);
    return true;
  }

  readOptions(): WheelOptions | null {
    const { options, matrix } = this;
    // A scale of 0 is a common way to hide a thing.
    if (!options || this.isHidden || matrix.determinant() === 0) return null;
    const { x: across, y: upright } = vector.setFromMatrixScale(scaling.copy(matrix).transpose());
    const { radius, width, travel } = options;
    return {
      ...options,
      position: vector.setFromMatrixPosition(matrix).toArray(),
      radius: radius * upright,
      width: width && width * across,
      travel: travel && travel * upright,
    };
  }

  /** The children move as one rigid thing in the chassis's frame, however they are turned or stretched. */
  draw(view: WheelView, alpha: number): void {
    view.readLocalPose(alpha, center, turn);
    quaternion.set(turn.x, turn.y, turn.z, turn.w);
    this.hub.matrix
      .compose(vector.copy(center), quaternion, ONE)
      .multiply(this.centred)
      .premultiply(this.inverse);
    this.hub.matrixWorldNeedsUpdate = true;
  }

  release(): void {
    this.host.scene.stopPollingMeshes(this);
    this.host.scene.removeLink(this);
    this.vehicle?.delete(this.object);
    this.vehicle = null;
  }
}
