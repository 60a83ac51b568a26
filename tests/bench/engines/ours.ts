import {
  box,
  capsule,
  compound,
  convexHull,
  createWorld,
  cylinder,
  sphere,
  triangleMesh,
  type RigidBody,
  type PhysicsWorld,
  type Shape,
} from 'react-three-bodies/engine';
import { FRICTION, POSE_SIZE, type Scene, type SceneBody, type SceneShape } from '../scenes/scene.js';
import { memoised, storePose, type Simulation } from './engine.js';

function build(shape: SceneShape): Shape {
  switch (shape.kind) {
    case 'box':
      return box(shape.size);
    case 'sphere':
      return sphere(shape.radius);
    case 'capsule':
      return capsule(shape.radius, shape.length);
    case 'cylinder':
      return cylinder(shape.radius, shape.length);
    case 'hull':
      return convexHull(shape.points);
    case 'mesh':
      return triangleMesh(shape.positions, shape.indices);
    case 'compound':
      return compound(shape.parts.map((part) => ({ ...part, shape: build(part.shape) })));
  }
}

export function simulate(scene: Scene, simd = true): Simulation & { world: PhysicsWorld } {
  const world = createWorld({ canSleep: scene.canSleep, simd });
  const shapeOf = memoised(build);
  const add = ({ shape, velocity, spin, ...options }: SceneBody): RigidBody =>
    world.createBody({
      ...options,
      shape: shapeOf(shape),
      linearVelocity: velocity,
      angularVelocity: spin,
      friction: FRICTION,
      angularDamping: 0,
    });
  const bodies = scene.bodies.map(add);
  for (const { a, b, anchorA, anchorB, hinge } of scene.joints ?? []) {
    const ends = { a: bodies[a], b: bodies[b], anchor: anchorA, anchorB };
    world.createJoint(
      hinge ? { type: 'hinge', axis: [1, 0, 0], limits: hinge, ...ends } : { type: 'ball', ...ends },
    );
  }
  const rays = (scene.rays ?? []).map(({ origin, direction, length }) => ({
    origin,
    direction,
    options: { maxDistance: length },
  }));
  const position = bodies[0].getPosition();
  const quaternion = bodies[0].getQuaternion();
  return {
    world,
    step: () => world.step(),
    respawn(index) {
      bodies[index].remove();
      bodies[index] = add(scene.bodies[index]);
    },
    castRays() {
      let hits = 0;
      for (const { origin, direction, options } of rays)
        if (world.raycast(origin, direction, options)) hits++;
      return hits;
    },
    readPoses(frame) {
      for (let i = 0; i < bodies.length; i++) {
        storePose(frame, POSE_SIZE * i, bodies[i].getPosition(position), bodies[i].getQuaternion(quaternion));
      }
    },
    dispose: () => world.dispose(),
  };
}
