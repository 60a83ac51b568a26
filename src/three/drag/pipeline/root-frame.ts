import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { readQuaternion, readVector } from '../../../engine/math/input.js';
import { Quat } from '../../../engine/math/quat.js';
import { Vec3 } from '../../../engine/math/vec3.js';
import { sameValue } from '../../same-value.js';
import { pivotShift } from '../../transforms.js';
import type { DragOptions, DragPose } from '../drag-types.js';
import type { Placing } from './proposal.js';

const UNSCALED = new Vector3(1, 1, 1);

const matrixOf = ({ position, rotation }: Placing): Matrix4 =>
  new Matrix4().compose(position, rotation, UNSCALED);

/** Converts between the lead body's pose in the world and the pose that the app knows: the dragged object's, in its parent. */
export class RootFrame {
  /** The object's world matrix, in the lead's frame. */
  private readonly onLead = new Matrix4();
  private readonly scale = UNSCALED.clone();
  private readonly pivot?: Vector3;

  /** Without `root` and `lead`, the object is taken to be the body itself. */
  constructor(
    readonly parent: Object3D,
    root?: Object3D,
    lead?: Placing,
  ) {
    if (!root || !lead) return;
    root.updateWorldMatrix(true, false);
    this.onLead.copy(matrixOf(lead)).invert().multiply(root.matrixWorld);
    this.scale.copy(root.scale);
    this.pivot = root.pivot?.clone();
  }

  /** Of the object, in world space. */
  originAt(lead: Placing): Vector3 {
    return new Vector3().setFromMatrixPosition(this.onLead).applyQuaternion(lead.rotation).add(lead.position);
  }

  poseAt(lead: Placing): DragPose {
    const local = this.parent.matrixWorld.clone().invert().multiply(matrixOf(lead)).multiply(this.onLead);
    const turn = new Matrix4().extractRotation(local.scale(UNSCALED.clone().divide(this.scale)));
    const quaternion = new Quaternion().setFromRotationMatrix(turn).normalize();
    return {
      position: this.parent.worldToLocal(this.originAt(lead)).sub(this.shiftAt(quaternion)).toArray(),
      quaternion: quaternion.toArray(),
    };
  }

  private shiftAt(quaternion: Quaternion): Vector3 {
    return pivotShift({ pivot: this.pivot, scale: this.scale }, quaternion, new Vector3());
  }

  /** Shows a pose to `constrain`. What that leaves alone keeps its bits. */
  constrained(lead: Placing, constrain: NonNullable<DragOptions['constrain']>): Placing | undefined {
    const given = this.poseAt(lead);
    const answer = constrain(given);
    if (answer === null) return;
    const [pose, before] = [answer ?? given, this.poseAt(lead)];
    const point = new Vector3().copy(
      readVector("<Draggable> constrain's position", pose.position, new Vec3()),
    );
    const { x, y, z, w } = readQuaternion("<Draggable> constrain's quaternion", pose.quaternion, new Quat());
    if (sameValue(pose.position, before.position) && sameValue(pose.quaternion, before.quaternion))
      return lead;
    point.add(this.shiftAt(new Quaternion(x, y, z, w)));
    const rotation = lead.rotation.clone();
    if (!sameValue(pose.quaternion, before.quaternion)) {
      const world = new Matrix4()
        .compose(point, new Quaternion(x, y, z, w), this.scale)
        .premultiply(this.parent.matrixWorld);
      rotation
        .setFromRotationMatrix(new Matrix4().extractRotation(world.multiply(this.onLead.clone().invert())))
        .normalize();
    }
    return {
      position: this.parent.localToWorld(point).sub(this.originAt({ position: new Vector3(), rotation })),
      rotation,
    };
  }
}
