import { Activity, type ReactNode, type RefObject, StrictMode, Suspense, useEffect } from 'react';
import {
  Body,
  type BodyProps,
  type RigidBody,
  type Vehicle,
  Wheel,
  type WheelProps,
  applySave,
  boundsOf,
  saveWorld,
  useBeforeStep,
  useVehicle,
} from 'react-three-bodies';
import { type Object3D, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Floor, drawnAt, expectAt, filledRef, loading, mountWorld, takeMessages } from './mount.js';

const RIDE = 0.7 - 9.81 / (3 * Math.PI) ** 2;
const CORNERS = [-1.3, 1.3].flatMap((z) => [-0.8, 0.8].map((x) => [x, -0.35, z] as const));

const wheel = (i: number, props?: Partial<WheelProps>) => (
  <Wheel key={i} position={CORNERS[i]} radius={0.35} steered={i < 2} driven {...props}>
    <mesh name={`tyre ${i}`}>
      <sphereGeometry args={[0.35]} />
    </mesh>
  </Wheel>
);
const fourWheels = (props?: Partial<WheelProps>) => CORNERS.map((_, i) => wheel(i, props));

/** A car on a floor, whose `vehicle` is what `useVehicle` last gave. */
function garage() {
  const body = filledRef();
  const seen = { handle: null! as Vehicle, wheelsInEffect: 0 };
  function Car({ children = fourWheels(), ...props }: BodyProps) {
    const vehicle = useVehicle(body);
    useEffect(
      () => void Object.assign(seen, { handle: vehicle, wheelsInEffect: vehicle.wheels.length }),
      [vehicle],
    );
    return (
      <Body bodyRef={body} mass={1000} position={[0, 0.7, 0]} {...props}>
        <mesh>
          <boxGeometry args={[1.6, 0.4, 4]} />
        </mesh>
        {children}
      </Body>
    );
  }
  return { Car, body, seen, vehicle: () => seen.handle };
}

const onFloor = (children: ReactNode) => (
  <StrictMode>
    <Floor args={[400, 1, 400]} friction={1} />
    {children}
  </StrictMode>
);
const tyre = (scene: Object3D, i: number) => scene.getObjectByName(`tyre ${i}`)!;
const placeOf = (object: Object3D) => object.getWorldPosition(new Vector3());
const turnOf = (object: Object3D) => object.getWorldQuaternion(new Quaternion());
const heightOf = (body: RefObject<RigidBody>) => body.current.getPosition().y;

test('wheels make one vehicle, in time for effects, and are no part of the collider', async () => {
  const { Car, body, seen, vehicle } = garage();
  const { frames } = await mountWorld(onFloor(<Car />));
  expect(seen.wheelsInEffect).toBe(4);
  expectAt(boundsOf(body.current).min, [-0.8, 0.5, -2], 1e-6);
  const { shape } = body.current;
  vehicle().drive({ torque: 200 });
  await frames(90);
  expect(vehicle().speed).toBeGreaterThan(3);
  expect(body.current.shape).toBe(shape);
});

test('children are drawn where the wheels are, through scales, mirrors and groups', async () => {
  const { Car, vehicle } = garage();
  const wheels = [-1, 1].map((side) => (
    <group key={side} position-y={-0.175} scale-x={-side}>
      {[0, 1].map((end) =>
        wheel(side + 1 + end, {
          position: [-0.4, 0, 1.3 * end - 0.65],
          radius: 0.175,
          steered: !end,
          rotation: [0, 0, 1],
        }),
      )}
    </group>
  ));
  const { scene, frames } = await mountWorld(
    onFloor(
      <group scale={2} rotation-y={1}>
        <Car position={[0, 0.35, 0]} scale={[1, 1, 1.5]} collider="box">
          {wheels}
        </Car>
      </group>,
    ),
    { interpolate: false },
  );
  vehicle().drive({ torque: 200, steer: 0.3 });
  await frames(90);
  for (const [i, { position }] of vehicle().wheels.entries()) {
    expectAt(placeOf(tyre(scene, i)), position);
    expect(position.y).toBeCloseTo(0.35, 2);
  }
});

test('at 144 frames a second they roll and steer evenly, and keep up with the chassis', async () => {
  const { Car, body, vehicle } = garage();
  const car = <Car linearVelocity={[0, 0, -10]}>{fourWheels({ rollingFriction: 0 })}</Car>;
  const { scene, frames, show } = await mountWorld(onFloor(car));
  await frames(120);
  for (let frame = 0; frame < 60; frame++) {
    const before = turnOf(tyre(scene, 0));
    await frames(1, 1 / 144);
    if (frame > 2)
      expect(turnOf(tyre(scene, 0)).angleTo(before)).toBeCloseTo(vehicle().speed / 0.35 / 144, 3);
    expectAt(placeOf(tyre(scene, 0)).sub(drawnAt(body.current)), [-0.8, 0.35 - RIDE, -1.3], 1e-3);
  }
  await show(onFloor(car), { interpolate: false });
  vehicle().drive({ steer: 0.2 });
  await frames(9);
  const { x, y, z, w } = vehicle().wheels[0].quaternion;
  expect(turnOf(tyre(scene, 0)).angleTo(new Quaternion(x, y, z, w))).toBeLessThan(1e-6);
});

test('props are live, and a render with the same ones wakes nothing', async () => {
  const { Car, body, vehicle } = garage();
  const { show, frames } = await mountWorld(onFloor(<Car />));
  await frames(120);
  const first = vehicle();
  await show(onFloor(<Car />));
  await frames(1);
  expect(body.current.sleeping).toBe(true);
  await show(onFloor(<Car>{fourWheels({ radius: 0.45 })}</Car>));
  await frames(120);
  expect(heightOf(body)).toBeCloseTo(RIDE + 0.1, 2);
  await show(onFloor(<Car scale={2} />));
  await frames(240);
  expect(heightOf(body)).toBeCloseTo(RIDE + 0.7, 2);
  expect(vehicle()).toBe(first);
});

test('wheels come and go in the order of the scene, and the controls last through a change of all', async () => {
  const { Car, body, vehicle } = garage();
  const { show, frames } = await mountWorld(onFloor(<Car>{[wheel(2), wheel(3)]}</Car>));
  vehicle().drive({ torque: 200 });
  await show(onFloor(<Car />));
  expect(vehicle().wheels.map(({ position }) => position.z)).toEqual([-1.3, -1.3, 1.3, 1.3]);
  await show(
    onFloor(
      <Car>
        <group>{fourWheels()}</group>
      </Car>,
    ),
  );
  await frames(60);
  expect(vehicle().speed).toBeGreaterThan(2);
  await show(onFloor(<Car>{null}</Car>));
  await frames(120);
  expect([vehicle().removed, vehicle().speed, vehicle().wheels]).toEqual([true, 0, []]);
  expect(heightOf(body)).toBeCloseTo(0.2, 2);
  await show(onFloor(<Car />));
  await frames(180);
  expect(heightOf(body)).toBeCloseTo(RIDE, 2);
});

test('a car that is mounted anew has a new vehicle, and one that is unmounted leaves none', async () => {
  const { Car, vehicle } = garage();
  const { show, frames, world } = await mountWorld(onFloor(<Car key={1} />));
  const [first] = world.internals.allControllers.list;
  await show(onFloor(<Car key={2} />));
  expect([first.removed, vehicle().removed]).toEqual([true, false]);
  await show(onFloor(null));
  await frames(2);
  expect([vehicle().removed, vehicle().speed, vehicle().wheels]).toEqual([true, 0, []]);
  expect(world.internals.allControllers.size).toBe(0);
});

test('an <Activity> takes a wheel off, or puts the whole car away with its controls', async () => {
  const { Car, body, vehicle } = garage();
  const scene = (car: 'visible' | 'hidden', spare: 'visible' | 'hidden') =>
    onFloor(
      <Activity mode={car}>
        <Car>
          {fourWheels()}
          <Activity mode={spare}>{wheel(0, { position: [0, -0.35, 0] })}</Activity>
        </Car>
      </Activity>,
    );
  const { show, frames } = await mountWorld(scene('visible', 'visible'));
  const first = vehicle();
  first.drive({ torque: 200 });
  expect(first.wheels).toHaveLength(5);
  await show(scene('visible', 'hidden'));
  await frames(1);
  expect(first.wheels).toHaveLength(4);
  await show(scene('hidden', 'hidden'));
  await frames(60);
  expect(body.current.getPosition().z).toBeCloseTo(0, 2);
  await show(scene('visible', 'hidden'));
  await frames(60);
  expect(vehicle()).toBe(first);
  expect(first.speed).toBeGreaterThan(2);
});

test('wheels wait for a chassis whose model is loading', async () => {
  const { Wait, finish } = loading();
  const body = filledRef();
  const { frames } = await mountWorld(
    onFloor(
      <Body bodyRef={body} mass={1000} position={[0, 0.7, 0]}>
        {fourWheels()}
        <Suspense>
          <Wait>
            <mesh>
              <boxGeometry args={[1.6, 0.4, 4]} />
            </mesh>
          </Wait>
        </Suspense>
      </Body>,
    ),
  );
  await frames(10);
  await finish();
  await frames(120);
  expect(heightOf(body)).toBeCloseTo(RIDE, 2);
});

test('controls wait for the vehicle and pass to the next, and a handle that only reads changes none', async () => {
  const { Car, body } = garage();
  function Driver({ torque }: { torque?: number }) {
    const vehicle = useVehicle(body);
    useEffect(() => vehicle.drive({ torque }), [vehicle, torque]);
    return null;
  }
  const scene = (key: number) =>
    onFloor(
      <>
        <Driver torque={200} />
        {key > 0 && <Car key={key} />}
        <Driver key={-key} />
      </>,
    );
  const { show, frames } = await mountWorld(scene(0));
  for (const key of [1, 2]) {
    await show(scene(key));
    await frames(60);
    expect(body.current.getLinearVelocity().z).toBeLessThan(-2);
  }
});

test('a save resumes a car to the bit', async () => {
  const { Car, vehicle } = garage();
  const first = await mountWorld(onFloor(<Car />));
  vehicle().drive({ torque: 300, steer: 0.2 });
  await first.frames(40);
  const bytes = saveWorld(first.world);
  await first.frames(40);
  const expected = first.world.hash();
  await first.unmount();
  const { frames, world } = await mountWorld(onFloor(<Car />), { onReady: (it) => applySave(it, bytes) });
  await frames(40);
  expect(world.hash()).toBe(expected);
});

test('scrubbing shows what a plain run does, also after props have changed', async () => {
  const { Car, vehicle } = garage();
  function Driver() {
    useBeforeStep(({ stepCount }) => void (stepCount === 40 && vehicle().drive({ torque: 300, steer: 0.3 })));
    return null;
  }
  const scene = (frequency: number) =>
    onFloor(
      <>
        <Car>{fourWheels({ frequency })}</Car>
        <Driver />
      </>,
    );
  const plain = await mountWorld(scene(2));
  await plain.frames(70);
  const expected = plain.world.hash();
  await plain.unmount();
  const { show, frames, world } = await mountWorld(scene(1.5), { atStep: 100 });
  await frames(2);
  for (const atStep of [100, 20, 70]) {
    await show(scene(2), { atStep });
    await frames(2);
  }
  expect(world.hash()).toBe(expected);
});

test('misuse is named, and a bad prop leaves the wheel as it was', async () => {
  const { Car, body, vehicle } = garage();
  const { show, frames } = await mountWorld(onFloor(wheel(0)));
  expect(takeMessages()).toEqual([expect.stringMatching(/<Wheel>.*inside a <Body>/)]);
  await show(onFloor(<Car type="fixed" />));
  expect(takeMessages()).toEqual([expect.stringMatching(/<Wheel>.*dynamic/)]);
  await show(onFloor(<Car />));
  await show(onFloor(<Car>{fourWheels({ radius: -1 })}</Car>));
  expect(takeMessages()).toEqual([expect.stringMatching(/<Wheel>.*radius/)]);
  await frames(120);
  expect(vehicle().wheels).toHaveLength(4);
  expect(heightOf(body)).toBeCloseTo(RIDE, 2);
});
