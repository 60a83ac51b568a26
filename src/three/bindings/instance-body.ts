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
import { LocalPose, type Placed, type PoseProps } from './local-pose.js';
import { keepValue, sameValue } from '../same-value.js';
import type { ParentTransform } from '../driver/parent-transform.js';
import type { WorldDriver } from '../driver/world-driver.js';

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
  /** Its collider, used as it is. Default: the component's. */
  shape?: Shape;
}

/** What an instance needs from the mesh that it is part of. */
export interface InstanceOwner {
  readonly mesh: InstancedMesh;
  shapeFor(instance: BodyInstance, scale: Vector3): Shape | null;
  place(index: number, matrix: Matrix4): void;
}

const matrix = new Matrix4();
const signs = new Vector3();
const color = new Color();

/** Ties one body to one instance of an InstancedMesh. */
export class InstanceBody extends DeclaredBody {
  declare props: BodyInstance;
  private readonly placed: Placed = {
    position: new Vector3(),
    quaternion: new Quaternion(),
    scale: new Vector3(1, 1, 1),
  };
  private index = -1;
  private color: ColorRepresentation | undefined;

  constructor(
    driver: WorldDriver,
    private readonly owner: InstanceOwner,
  ) {
    super(driver);
    this.pose = new LocalPose(this.placed);
  }

  get object(): InstancedMesh {
    return this.owner.mesh;
  }

  get label(): string {
    return '<InstancedBodies>';
  }

  /** Takes its props and its place in the mesh. `refit` says that the mesh's collider has changed. */
  update(props: BodyInstance, index: number, parent: ParentTransform, refit: boolean): void {
    this.needsFit ||= refit || props.shape !== this.props.shape;
    const isMoved = index !== this.index;
    this.index = index;
    if (this.setProps(props) || this.body) {
      if (parent !== this.parent || this.pose!.hasOutsideChange()) this.poseChanged(parent, false);
      else this.updateBody();
    }
    if (isMoved) {
      this.poseWritten();
      this.draw(this.driver.alpha);
    }
    if (isMoved || !sameValue(props.color, this.color)) this.paint();
  }

  release(): void {
    this.removeBody();
  }

  protected updateWorldScale(): void {
    const { position, quaternion, scale } = this.placed;
    const { worldScale, parent } = this;
    if (parent!.isWorld) return void worldScale.copy(scale);
    worldScale.setFromMatrixScale(matrix.compose(position, quaternion, scale).premultiply(parent!.matrix));
    const mirror = parent!.matrix.determinant() < 0 ? -1 : 1;
    worldScale.multiply(signs.set(mirror * Math.sign(scale.x), Math.sign(scale.y), Math.sign(scale.z)));
  }

  protected fit(): Shape | null {
    return this.owner.shapeFor(this.props, this.worldScale);
  }

  protected poseWritten(): void {
    const { position, quaternion, scale } = this.placed;
    this.owner.place(this.index, matrix.compose(position, quaternion, scale));
  }

  /** No other code reads an instance's own pose, so in the usual case it goes straight to the matrix. */
  protected override write(parent: ParentTransform, at: Vector3, turn: Quaternion): void {
    if (parent.isWorld) this.owner.place(this.index, matrix.compose(at, turn, this.placed.scale));
    else super.write(parent, at, turn);
  }

  protected override payload(event: object): object {
    return { ...event, key: this.props.key };
  }

  private paint(): void {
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
