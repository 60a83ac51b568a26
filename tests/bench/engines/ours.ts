import {
  box,
  convexHull,
  createWorld,
  sphere,
  type PhysicsWorld,
  type Shape,
} from 'react-three-bodies/engine';
import { FRICTION, POSE_SIZE, type Scene, type SceneShape } from '../scenes/scene.js';
import { storePose, type Simulation } from './engine.js';

function build(shape: SceneShape): Shape {
  if (shape.kind === 'box') return box(shape.size);
  return shape.kind === 'sphere' ? sphere(shape.radius) : convexHull(shape.points);
}

export function simulate(scene: Scene, simd = true): Simulation & { world: PhysicsWorld } {
  const world = createWorld({ canSleep: scene.canSleep, simd });
  const bodies = scene.bodies.map(({ shape, velocity, ...options }) =>
    world.createBody({
      ...options,
      shape: build(shape),
      linearVelocity: velocity,
      friction: FRICTION,
      angularDamping: 0,
    }),
  );
  for (const { a, b, anchorA, anchorB } of scene.joints ?? []) {
    world.createJoint({ type: 'ball', a: bodies[a], b: bodies[b], anchor: anchorA, anchorB });
  }
  const position = bodies[0].getPosition();
  const quaternion = bodies[0].getQuaternion();
  return {
    world,
    step: () => world.step(),
    readPoses(frame) {
      for (let i = 0; i < bodies.length; i++) {
        storePose(frame, POSE_SIZE * i, bodies[i].getPosition(position), bodies[i].getQuaternion(quaternion));
      }
    },
    dispose: () => world.dispose(),
  };
}
