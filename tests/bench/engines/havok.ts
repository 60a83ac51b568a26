import { readFileSync } from 'node:fs';
import start, { type HP_ShapeId, type Result } from '@babylonjs/havok';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { FRICTION, GRAVITY, POSE_SIZE, TIME_STEP, type SceneBody, type SceneShape } from '../scenes/scene.js';
import { storePose, type Engine } from './engine.js';

export async function loadHavok(): Promise<Engine> {
  const file = readFileSync(new URL(import.meta.resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm')));
  const havok = await start({ wasmBinary: new Uint8Array(file).buffer });

  function valueOf<T>([result, value]: [Result, T]): T {
    if (result !== havok.Result.RESULT_OK) throw new Error('A call to Havok failed.');
    return value;
  }

  function build(shape: SceneShape): HP_ShapeId {
    if (shape.kind === 'box') return valueOf(havok.HP_Shape_CreateBox([0, 0, 0], [0, 0, 0, 1], shape.size));
    if (shape.kind === 'sphere') return valueOf(havok.HP_Shape_CreateSphere([0, 0, 0], shape.radius));
    const pointer = havok._malloc(4 * shape.points.length);
    havok.HEAPF32.set(shape.points, pointer / 4);
    const hull = valueOf(havok.HP_Shape_CreateConvexHull(pointer, shape.points.length / 3));
    havok._free(pointer);
    return hull;
  }

  return (scene) => {
    const world = valueOf(havok.HP_World_Create());
    havok.HP_World_SetGravity(world, [0, -GRAVITY, 0]);
    const shapes = scene.bodies.map(({ shape }) => build(shape));

    function add(
      { type, position, quaternion, velocity, density, restitution }: SceneBody,
      shape: HP_ShapeId,
    ) {
      const { MINIMUM, MAXIMUM } = havok.MaterialCombine;
      havok.HP_Shape_SetDensity(shape, density);
      havok.HP_Shape_SetMaterial(shape, [FRICTION, FRICTION, restitution, MINIMUM, MAXIMUM]);
      const body = valueOf(havok.HP_Body_Create());
      havok.HP_Body_SetShape(body, shape);
      havok.HP_Body_SetQTransform(body, [position, quaternion]);
      havok.HP_Body_SetMotionType(body, havok.MotionType[type === 'fixed' ? 'STATIC' : 'DYNAMIC']);
      if (type === 'dynamic') {
        havok.HP_Body_SetMassProperties(body, valueOf(havok.HP_Shape_BuildMassProperties(shape)));
        havok.HP_Body_SetLinearDamping(body, 0);
        havok.HP_Body_SetAngularDamping(body, 0);
      }
      havok.HP_World_AddBody(world, body, false);
      if (type === 'dynamic') {
        if (!scene.canSleep) havok.HP_Body_SetActivationControl(body, havok.ActivationControl.ALWAYS_ACTIVE);
        havok.HP_Body_SetLinearVelocity(body, velocity);
      }
      return body;
    }

    const bodies = scene.bodies.map((body, i) => add(body, shapes[i]));
    const joints = (scene.joints ?? []).map(({ a, b, anchorA, anchorB }) => {
      const joint = valueOf(havok.HP_Constraint_Create());
      const { LINEAR_X, LINEAR_Y, LINEAR_Z } = havok.ConstraintAxis;
      havok.HP_Constraint_SetParentBody(joint, bodies[a]);
      havok.HP_Constraint_SetChildBody(joint, bodies[b]);
      havok.HP_Constraint_SetAnchorInParent(joint, anchorA, [1, 0, 0], [0, 1, 0]);
      havok.HP_Constraint_SetAnchorInChild(joint, anchorB, [1, 0, 0], [0, 1, 0]);
      for (const axis of [LINEAR_X, LINEAR_Y, LINEAR_Z])
        havok.HP_Constraint_SetAxisMode(joint, axis, havok.ConstraintAxisLimitMode.LOCKED);
      havok.HP_Constraint_SetCollisionsEnabled(joint, 0);
      havok.HP_Constraint_SetEnabled(joint, 1);
      return joint;
    });
    const offsets = bodies.map((body) => valueOf(havok.HP_Body_GetWorldTransformOffset(body)));
    const [matrix, position, quaternion] = [new Matrix4(), new Vector3(), new Quaternion()];
    return {
      step: () => void havok.HP_World_Step(world, TIME_STEP),
      readPoses(frame) {
        const buffer = valueOf(havok.HP_World_GetBodyBuffer(world));
        const heap = havok.HEAPF32;
        for (let i = 0; i < offsets.length; i++) {
          matrix.fromArray(heap, (buffer + offsets[i]) / 4);
          position.setFromMatrixPosition(matrix);
          storePose(frame, POSE_SIZE * i, position, quaternion.setFromRotationMatrix(matrix));
        }
      },
      dispose() {
        for (const joint of joints) {
          havok.HP_Constraint_SetEnabled(joint, 0);
          havok.HP_Constraint_Release(joint);
        }
        for (const body of bodies) {
          havok.HP_World_RemoveBody(world, body);
          havok.HP_Body_Release(body);
        }
        for (const shape of shapes) havok.HP_Shape_Release(shape);
        havok.HP_World_Release(world);
      },
    };
  };
}
