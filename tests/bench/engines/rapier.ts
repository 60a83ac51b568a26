import type Rapier from '@dimforge/rapier3d-simd-compat';
import {
  FRICTION,
  GRAVITY,
  POSE_SIZE,
  TIME_STEP,
  type SceneBody,
  type SceneJoint,
  type SceneShape,
} from '../scenes/scene.js';
import { storePose, type Engine } from './engine.js';

const BODY_TYPES = { fixed: 'fixed', dynamic: 'dynamic', kinematic: 'kinematicVelocityBased' } as const;

export async function loadRapier(build: 'rapier' | 'rapier-simd'): Promise<Engine> {
  const loaded = await (build === 'rapier'
    ? import('@dimforge/rapier3d-compat')
    : import('@dimforge/rapier3d-simd-compat'));
  // The two differ here only in that 0.19 ignores the targets given to `translation` and `rotation`.
  const { init, ColliderDesc, JointData, Quaternion, Ray, RigidBodyDesc, Vector3, World } =
    loaded.default as typeof Rapier;
  await init();

  /** A compound is a collider for each part. */
  function describe(shape: SceneShape): Rapier.ColliderDesc[] {
    switch (shape.kind) {
      case 'box':
        return [ColliderDesc.cuboid(shape.size[0] / 2, shape.size[1] / 2, shape.size[2] / 2)];
      case 'sphere':
        return [ColliderDesc.ball(shape.radius)];
      case 'capsule':
      case 'cylinder':
        return [ColliderDesc[shape.kind](shape.length / 2, shape.radius)];
      case 'mesh':
        return [ColliderDesc.trimesh(new Float32Array(shape.positions), new Uint32Array(shape.indices))];
      case 'hull': {
        const hull = ColliderDesc.convexHull(new Float32Array(shape.points));
        if (!hull) throw new Error('Rapier refused a hull.');
        return [hull];
      }
      case 'compound':
        return shape.parts.flatMap(({ shape, position, quaternion }) =>
          describe(shape).map((part) =>
            part.setTranslation(...position).setRotation(new Quaternion(...quaternion)),
          ),
        );
    }
  }

  function join(
    world: Rapier.World,
    bodies: Rapier.RigidBody[],
    { a, b, anchorA, anchorB, hinge }: SceneJoint,
  ): void {
    const anchors = [new Vector3(...anchorA), new Vector3(...anchorB)] as const;
    const data = hinge
      ? JointData.revolute(...anchors, new Vector3(1, 0, 0))
      : JointData.spherical(...anchors);
    const joint = world.createImpulseJoint(data, bodies[a], bodies[b], true);
    joint.setContactsEnabled(false);
    if (hinge) (joint as Rapier.RevoluteImpulseJoint).setLimits(...hinge);
  }

  return (scene) => {
    const world = new World(new Vector3(0, -GRAVITY, 0));
    world.timestep = TIME_STEP;

    function add({
      type,
      shape,
      position,
      quaternion,
      velocity,
      spin,
      density,
      restitution,
    }: SceneBody): Rapier.RigidBody {
      const body = world.createRigidBody(
        RigidBodyDesc[BODY_TYPES[type]]()
          .setTranslation(...position)
          .setRotation(new Quaternion(...quaternion))
          .setLinvel(...velocity)
          .setAngvel(new Vector3(...spin))
          .setCanSleep(scene.canSleep),
      );
      for (const collider of describe(shape))
        world.createCollider(
          collider.setDensity(density).setFriction(FRICTION).setRestitution(restitution),
          body,
        );
      return body;
    }

    const bodies = scene.bodies.map(add);
    for (const joint of scene.joints ?? []) join(world, bodies, joint);
    const rays = (scene.rays ?? []).map(({ origin, direction, length }) => ({
      ray: new Ray(new Vector3(...origin), new Vector3(...direction)),
      length,
    }));
    const position = new Vector3(0, 0, 0);
    const quaternion = new Quaternion(0, 0, 0, 1);
    return {
      step: () => world.step(),
      respawn(index) {
        world.removeRigidBody(bodies[index]);
        bodies[index] = add(scene.bodies[index]);
      },
      castRays() {
        let hits = 0;
        for (const { ray, length } of rays) if (world.castRayAndGetNormal(ray, length, true)) hits++;
        return hits;
      },
      readPoses(frame) {
        for (let i = 0; i < bodies.length; i++) {
          storePose(frame, POSE_SIZE * i, bodies[i].translation(position), bodies[i].rotation(quaternion));
        }
      },
      dispose: () => world.free(),
    };
  };
}
