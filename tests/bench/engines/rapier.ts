import type Rapier from '@dimforge/rapier3d-simd-compat';
import { FRICTION, GRAVITY, POSE_SIZE, TIME_STEP, type SceneShape } from '../scenes/scene.js';
import { storePose, type Engine } from './engine.js';

export async function loadRapier(build: 'rapier' | 'rapier-simd'): Promise<Engine> {
  const loaded = await (build === 'rapier'
    ? import('@dimforge/rapier3d-compat')
    : import('@dimforge/rapier3d-simd-compat'));
  // The two differ here only in that 0.19 ignores the targets given to `translation` and `rotation`.
  const { init, ColliderDesc, JointData, Quaternion, RigidBodyDesc, Vector3, World } =
    loaded.default as typeof Rapier;
  await init();

  function describe(shape: SceneShape): Rapier.ColliderDesc {
    if (shape.kind === 'sphere') return ColliderDesc.ball(shape.radius);
    if (shape.kind === 'box')
      return ColliderDesc.cuboid(shape.size[0] / 2, shape.size[1] / 2, shape.size[2] / 2);
    const hull = ColliderDesc.convexHull(new Float32Array(shape.points));
    if (!hull) throw new Error('Rapier refused a hull.');
    return hull;
  }

  return (scene) => {
    const world = new World(new Vector3(0, -GRAVITY, 0));
    world.timestep = TIME_STEP;
    const bodies = scene.bodies.map(
      ({ type, shape, position, quaternion, velocity, density, restitution }) => {
        const body = world.createRigidBody(
          RigidBodyDesc[type]()
            .setTranslation(...position)
            .setRotation(new Quaternion(...quaternion))
            .setLinvel(...velocity)
            .setCanSleep(scene.canSleep),
        );
        world.createCollider(
          describe(shape).setDensity(density).setFriction(FRICTION).setRestitution(restitution),
          body,
        );
        return body;
      },
    );
    for (const { a, b, anchorA, anchorB } of scene.joints ?? []) {
      const ball = JointData.spherical(new Vector3(...anchorA), new Vector3(...anchorB));
      world.createImpulseJoint(ball, bodies[a], bodies[b], true).setContactsEnabled(false);
    }
    const position = new Vector3(0, 0, 0);
    const quaternion = new Quaternion(0, 0, 0, 1);
    return {
      step: () => world.step(),
      readPoses(frame) {
        for (let i = 0; i < bodies.length; i++) {
          storePose(frame, POSE_SIZE * i, bodies[i].translation(position), bodies[i].rotation(quaternion));
        }
      },
      dispose: () => world.free(),
    };
  };
}
