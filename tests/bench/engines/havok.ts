import { readFileSync } from 'node:fs';
import start, { type HP_BodyId, type HP_ConstraintId, type RayCastInput } from '@babylonjs/havok';
import { Matrix4, Quaternion, Vector3 } from 'three';
import {
  GRAVITY,
  POSE_SIZE,
  TIME_STEP,
  type SceneBody,
  type SceneJoint,
  type SceneRay,
} from '../scenes/scene.js';
import { storePose, type Engine } from './engine.js';
import { valueOf } from './havok-result.js';
import { HavokShapes } from './havok-shapes.js';

const MOTION_TYPES = { fixed: 'STATIC', dynamic: 'DYNAMIC', kinematic: 'KINEMATIC' } as const;
const EVERY_GROUP = ~0;

function describeRay({ origin, direction, length }: SceneRay): RayCastInput {
  const end = new Vector3(...origin).addScaledVector(new Vector3(...direction), length).toArray();
  return [origin, end, [EVERY_GROUP, EVERY_GROUP], false, [0n]];
}

export async function loadHavok(): Promise<Engine> {
  const file = readFileSync(new URL(import.meta.resolve('@babylonjs/havok/lib/esm/HavokPhysics.wasm')));
  const havok = await start({ wasmBinary: new Uint8Array(file).buffer });

  function join(bodies: HP_BodyId[], { a, b, anchorA, anchorB, hinge }: SceneJoint): HP_ConstraintId {
    const joint = valueOf(havok, havok.HP_Constraint_Create());
    const { LINEAR_X, LINEAR_Y, LINEAR_Z, ANGULAR_X, ANGULAR_Y, ANGULAR_Z } = havok.ConstraintAxis;
    const { LOCKED, LIMITED } = havok.ConstraintAxisLimitMode;
    havok.HP_Constraint_SetParentBody(joint, bodies[a]);
    havok.HP_Constraint_SetChildBody(joint, bodies[b]);
    havok.HP_Constraint_SetAnchorInParent(joint, anchorA, [1, 0, 0], [0, 1, 0]);
    havok.HP_Constraint_SetAnchorInChild(joint, anchorB, [1, 0, 0], [0, 1, 0]);
    for (const axis of [LINEAR_X, LINEAR_Y, LINEAR_Z]) havok.HP_Constraint_SetAxisMode(joint, axis, LOCKED);
    if (hinge) {
      for (const axis of [ANGULAR_Y, ANGULAR_Z]) havok.HP_Constraint_SetAxisMode(joint, axis, LOCKED);
      havok.HP_Constraint_SetAxisMode(joint, ANGULAR_X, LIMITED);
      havok.HP_Constraint_SetAxisMinLimit(joint, ANGULAR_X, hinge[0]);
      havok.HP_Constraint_SetAxisMaxLimit(joint, ANGULAR_X, hinge[1]);
    }
    havok.HP_Constraint_SetCollisionsEnabled(joint, 0);
    havok.HP_Constraint_SetEnabled(joint, 1);
    return joint;
  }

  return (scene) => {
    const world = valueOf(havok, havok.HP_World_Create());
    havok.HP_World_SetGravity(world, [0, -GRAVITY, 0]);
    const shapes = new HavokShapes(havok, scene.bodies[0].restitution);

    function add(description: SceneBody): HP_BodyId {
      const { type, position, quaternion, velocity, spin } = description;
      const shape = shapes.of(description);
      const body = valueOf(havok, havok.HP_Body_Create());
      havok.HP_Body_SetShape(body, shape);
      havok.HP_Body_SetQTransform(body, [position, quaternion]);
      havok.HP_Body_SetMotionType(body, havok.MotionType[MOTION_TYPES[type]]);
      if (type !== 'fixed') {
        havok.HP_Body_SetMassProperties(body, valueOf(havok, havok.HP_Shape_BuildMassProperties(shape)));
        havok.HP_Body_SetLinearDamping(body, 0);
        havok.HP_Body_SetAngularDamping(body, 0);
      }
      havok.HP_World_AddBody(world, body, false);
      if (type !== 'fixed') {
        if (!scene.canSleep) havok.HP_Body_SetActivationControl(body, havok.ActivationControl.ALWAYS_ACTIVE);
        havok.HP_Body_SetLinearVelocity(body, velocity);
        havok.HP_Body_SetAngularVelocity(body, spin);
      }
      return body;
    }

    function remove(body: HP_BodyId): void {
      havok.HP_World_RemoveBody(world, body);
      havok.HP_Body_Release(body);
    }

    const offsetOf = (body: HP_BodyId): number => valueOf(havok, havok.HP_Body_GetWorldTransformOffset(body));
    const bodies = scene.bodies.map(add);
    const offsets = bodies.map(offsetOf);
    const joints = (scene.joints ?? []).map((joint) => join(bodies, joint));
    const rays = (scene.rays ?? []).map(describeRay);
    const collector = valueOf(havok, havok.HP_QueryCollector_Create(1));
    const [matrix, position, quaternion] = [new Matrix4(), new Vector3(), new Quaternion()];
    return {
      step: () => void havok.HP_World_Step(world, TIME_STEP),
      respawn(index) {
        remove(bodies[index]);
        bodies[index] = add(scene.bodies[index]);
        offsets[index] = offsetOf(bodies[index]);
      },
      castRays() {
        let hits = 0;
        for (const ray of rays) {
          havok.HP_World_CastRayWithCollector(world, collector, ray);
          if (valueOf(havok, havok.HP_QueryCollector_GetNumHits(collector)) === 0) continue;
          // The other engines hand over the hit with the cast.
          havok.HP_QueryCollector_GetCastRayResult(collector, 0);
          hits++;
        }
        return hits;
      },
      readPoses(frame) {
        const buffer = valueOf(havok, havok.HP_World_GetBodyBuffer(world));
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
        bodies.forEach(remove);
        shapes.release();
        havok.HP_QueryCollector_Release(collector);
        havok.HP_World_Release(world);
      },
    };
  };
}
