const WEDGE = [0, 0, 0, 1, 0, 0, 0, 0.6, 0, 0, 0, 0.8, 0.7, 0.5, 0.6];
const HOPPER = [0, 0.1, 0, -3, 1, -3, -3, 1, 3, 3, 1, 3, 3, 1, -3];
const HOPPER_TRIANGLES = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1];
/** A dart, concave at its last corner, made solid between two tips. */
const DART = [0, 0.3, 0, 0, -0.3, 0, -0.5, 0, 0.5, 0, 0, -0.6, 0.5, 0, 0.5, 0, 0, 0.1];
const DART_TRIANGLES = [0, 3, 2, 0, 4, 3, 0, 5, 4, 0, 2, 5, 1, 2, 3, 1, 3, 4, 1, 4, 5, 1, 5, 2];

/** Pours every kind of shape on a mesh and on a half space, in pairs held by every kind of joint. */
export function simulate(library) {
  const { box, capsule, compound, cone, convexHull, cylinder, decompose, sphere } = library;
  const world = library.createWorld();
  const faceUp = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];
  world.createBody({ type: 'fixed', shape: library.halfSpace(), quaternion: faceUp });
  world.createBody({ type: 'fixed', shape: library.triangleMesh(HOPPER, HOPPER_TRIANGLES) });

  const shapes = [
    box([0.6, 0.4, 0.8]),
    sphere(0.3),
    capsule(0.2, 0.5),
    cylinder(0.3, 0.5),
    cone(0.3, 0.6),
    convexHull(WEDGE),
    compound([{ shape: box([0.8, 0.2, 0.2]) }, { shape: sphere(0.2), position: [0.4, 0, 0] }]),
    decompose(DART, DART_TRIANGLES),
  ];
  const bodies = [0, 6].flatMap((x) =>
    shapes.map((shape, i) =>
      world.createBody({ shape, position: [x + i / 9, 1.5 + i, i / 7], angularVelocity: [1, i / 3, -2] }),
    ),
  );
  const joints = [
    { type: 'fixed' },
    { type: 'ball' },
    { type: 'hinge', axis: [1, 0, 0], motor: { velocity: 1, maxForce: 0.5 } },
    { type: 'slider', limits: [-0.2, 0.2] },
    { type: 'spring' },
    { type: 'rope' },
  ];
  joints.forEach((joint, i) => world.createJoint({ ...joint, a: bodies[2 * i], b: bodies[2 * i + 1] }));

  world.step(180);
  // Equal hashes would prove little if the scene had blown up or never landed.
  for (const body of bodies) {
    const { y } = body.getPosition();
    if (!(y > -0.1 && y < 4)) throw new Error(`A ${body.shape.kind} ended at a height of ${y}.`);
  }
  const outcome = { hash: world.hash(), backend: world.stats.backend };
  world.dispose();
  return outcome;
}
