import { Color, Group, InstancedMesh, Matrix4, Mesh, type Object3D } from 'three';
import type { RigidBody } from '../../engine/index.js';
import type { DeclaredBody } from '../bindings/declared-body.js';
import { InstanceBody } from '../bindings/instance-body.js';
import type { BodyView } from '../driver/binding-host.js';
import { bodyObjects } from '../fit/body-objects.js';

/** An object and those below it, but for the ones that belong to other bodies. */
export function partsOf(object: Object3D): Object3D[] {
  return [object, ...object.children.filter((child) => !bodyObjects.has(child)).flatMap(partsOf)];
}

export function isVisible(object: Object3D | null): boolean {
  return !object || (object.visible && isVisible(object.parent));
}

/** Not `clone`, which fails on `userData` that JSON cannot hold. */
function copyOf(mesh: Mesh): Mesh {
  const { geometry, material, isInstancedMesh, count, instanceMatrix, instanceColor } = mesh as InstancedMesh;
  return isInstancedMesh
    ? Object.assign(new InstancedMesh(geometry, material, 0), { count, instanceMatrix, instanceColor })
    : new Mesh(geometry, material);
}

function copyOfInstance({ object, props }: InstanceBody): Mesh {
  const copy = new InstancedMesh(object.geometry, object.material, 1);
  copy.setColorAt(0, new Color(props.color ?? 0xffffff));
  return copy;
}

/** Draws a body whose component has unmounted, at the steps when it was still there, with that component's meshes. */
export class StandIn implements BodyView {
  readonly object = new Group();
  readonly body: RigidBody;

  /** `onDraw` has to put its object in the scene. */
  constructor(
    original: DeclaredBody,
    private readonly onDraw: (standIn: StandIn) => void,
  ) {
    const { object } = (this.body = original.body!);
    object.updateWorldMatrix(true, true);
    const toBody = object.matrixWorld.clone().invert().premultiply(new Matrix4().scale(original.worldScale));
    const isInstance = original instanceof InstanceBody;
    for (const part of isInstance ? [object] : partsOf(object)) {
      if (!(part as Mesh).isMesh || !isVisible(part)) continue;
      const copy = isInstance ? copyOfInstance(original) : copyOf(part as Mesh);
      const { castShadow, receiveShadow, renderOrder } = part;
      Object.assign(copy, { castShadow, receiveShadow, renderOrder, matrixAutoUpdate: false });
      copy.matrix.multiplyMatrices(toBody, part.matrixWorld);
      this.object.add(copy);
    }
  }

  draw(alpha: number): void {
    this.body.readDrawnPose(alpha, this.object.position, this.object.quaternion);
    this.onDraw(this);
  }
}
