import {
  Color,
  type ColorRepresentation,
  InstancedBufferAttribute,
  type InstancedMesh,
  Matrix4,
  Quaternion,
  Vector3,
} from 'three';
import type { Shape } from '../../engine/index.js';
import type { BodyHandlers, BodySettings } from './body-props.js';
import { DeclaredBody } from './declared-body.js';
import { LocalPose } from './local-pose.js';
import type { PoseProps, PoseTarget } from './pose-props.js';
import { keepValue, sameValue } from '../same-value.js';
import type { Collider } from '../fit/collider-source.js';
import type { ParentTransform } from '../driver/parent-transform.js';
import type { BindingHost } from '../driver/binding-host.js';

/** What tells an instance from the others, as a React key does. */
export type InstanceKey = string | number;

/** What an instance's events carry beside the usual payload. */
export interface InstanceEvent {
  /** The key of the instance that is `target`. */
  key: InstanceKey;
}

/** One body of `<InstancedBodies>`, posed relative to the instanced mesh. Its options override the component's. */
export interface BodyInstance extends BodySettings, BodyHandlers<InstanceEvent>, PoseProps {
  /** Keeps it the same body while others come and go. */
  key: InstanceKey;
  /** Multiplies the material's colour. Default: white. */
  color?: ColorRepresentation;
  /** Its collider, used as it is unless `scaleShape`. Default: the component's. */
  shape?: Shape;
  /** Whether its `shape` grows and stretches with its scale. Default: as for the component. */
  scaleShape?: boolean;
}

/** What an instance needs from the mesh that it is part of. */
export interface InstanceOwner {
  readonly mesh: InstancedMesh;
  shapeFor(instance: BodyInstance, scale: Vector3): Collider | null;
  setMatrix(index: number, matrix: Matrix4): void;
}

const NOTHING = new Vector3();

const matrix = new Matrix4();
const signs = new Vector3();
const color = new Color();

/** Ties one body to one instance of an InstancedMesh. */
export class InstanceBody extends DeclaredBody {
  declare props: BodyInstance;
  private readonly local: PoseTarget = {
    position: new Vector3(),
    quaternion: new Quaternion(),
    scale: new Vector3(1, 1, 1),
  };
  private index = -1;
  private isAbsent = false;
  private color: ColorRepresentation | undefined;

  constructor(
    host: BindingHost,
    private readonly owner: InstanceOwner,
  ) {
    super(host);
    this.pose = new LocalPose(this.local);
  }

  get object(): InstancedMesh {
    return this.owner.mesh;
  }

  get label(): string {
    return '<InstancedBodies>';
  }

  /** Takes its props and its place in the mesh. `refit` says that the mesh's collider has changed. */
  update(props: BodyInstance, index: number, parent: ParentTransform, refit: boolean): void {
    this.needsFit ||= refit || props.shape !== this.props.shape || props.scaleShape !== this.props.scaleShape;
    const hasNewIndex = index !== this.index;
    this.index = index;
    if (this.setProps(props) || this.body) {
      if (parent !== this.parent || this.pose!.hasOutsideChange()) this.poseChanged(parent, false);
      else this.updateBody();
    }
    if (hasNewIndex) {
      this.poseWritten();
      this.draw(this.host.alpha);
    }
    if (hasNewIndex || !sameValue(props.color, this.color)) this.writeColor();
  }

  /** Stops drawing it, or starts again. */
  setAbsent(isAbsent: boolean): void {
    if (isAbsent === this.isAbsent) return;
    this.isAbsent = isAbsent;
    this.poseWritten();
  }

  release(): void {
    this.removeBody();
  }

  protected updateWorldScale(): void {
    const { position, quaternion, scale } = this.local;
    const { worldScale, parent } = this;
    if (parent!.isIdentity) {
      worldScale.copy(scale);
      return;
    }
    worldScale.setFromMatrixScale(matrix.compose(position, quaternion, scale).premultiply(parent!.matrix));
    const mirror = parent!.matrix.determinant() < 0 ? -1 : 1;
    worldScale.multiply(signs.set(mirror * Math.sign(scale.x), Math.sign(scale.y), Math.sign(scale.z)));
  }

  protected fit(): Collider | null {
    return this.owner.shapeFor(this.props, this.worldScale);
  }

  protected poseWritten(): void {
    const { position, quaternion, scale } = this.local;
    this.owner.setMatrix(this.index, matrix.compose(position, quaternion, this.isAbsent ? NOTHING : scale));
  }

  /** For speed, the usual case writes straight to the instance's matrix: no other code reads its local pose. */
  protected override write(parent: ParentTransform, at: Vector3, turn: Quaternion): void {
    if (parent.isIdentity && !this.isAbsent)
      this.owner.setMatrix(this.index, matrix.compose(at, turn, this.local.scale));
    else super.write(parent, at, turn);
  }

  protected override payload(event: object): object {
    return { ...event, key: this.props.key };
  }

  private writeColor(): void {
    const { mesh } = this.owner;
    this.color = keepValue(this.props.color);
    if (this.color === undefined && !mesh.instanceColor) return;
    // Older versions of three would start the other instances black.
    mesh.instanceColor ??= new InstancedBufferAttribute(
      new Float32Array(3 * mesh.instanceMatrix.count).fill(1),
      3,
    );
    mesh.setColorAt(this.index, color.set(this.color ?? 0xffffff));
    mesh.instanceColor.needsUpdate = true;
  }
}
