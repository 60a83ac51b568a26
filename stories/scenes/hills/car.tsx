import { type RefObject, useRef } from 'react';
import { Body, type RigidBody, Wheel, useBeforeStep, useVehicle } from 'react-three-bodies';
import { MathUtils } from 'three';
import type { Pad } from '../../look/gamepad.js';
import { palette } from '../../look/palette.js';

export const START = [0, 0.8, 12] as const;
const RADIUS = 0.42;
/** For each wheel, in newton metres. */
const TORQUE = 700;
const BRAKE = 1100;
/** In metres a second. */
const TOP_SPEED = { forward: 26, back: 9 };

function Tyre() {
  return (
    <group rotation-z={Math.PI / 2}>
      <mesh castShadow>
        <cylinderGeometry args={[RADIUS, RADIUS, 0.32, 20]} />
        <meshStandardMaterial color={palette.ink} />
      </mesh>
      {[0, 1].map((turn) => (
        <mesh key={turn} rotation-y={(turn * Math.PI) / 2}>
          <boxGeometry args={[0.52, 0.34, 0.12]} />
          <meshStandardMaterial color={palette.chalk} />
        </mesh>
      ))}
    </group>
  );
}

function Panel({
  size,
  at,
  color,
}: {
  size: [number, number, number];
  at: [number, number, number];
  color: string;
}) {
  return (
    <mesh position={at} castShadow>
      <boxGeometry args={size} />
      <meshStandardMaterial color={color} />
    </mesh>
  );
}

export function Car({ chassis, pad }: { chassis: RefObject<RigidBody | null>; pad: Pad }) {
  const vehicle = useVehicle(chassis);
  const steering = useRef(0);

  useBeforeStep(() => {
    const { x, y, action } = pad.current;
    const { speed } = vehicle;
    // A key is all or nothing, so the wheel takes a moment to turn, and turns less at speed.
    steering.current += MathUtils.clamp(-x - steering.current, -0.08, 0.08);
    const isBraking = action || y * speed < -0.5;
    const throttle = isBraking ? 0 : y * (1 - Math.abs(speed) / (y > 0 ? TOP_SPEED.forward : TOP_SPEED.back));
    // Left alone it slows, and then holds still on a slope.
    const idling = y !== 0 ? 0 : Math.abs(speed) < 1 ? BRAKE : BRAKE / 8;
    vehicle.drive({
      steer: (0.6 * steering.current) / (1 + (speed / 11) ** 2),
      torque: TORQUE * throttle,
      brake: isBraking ? BRAKE : idling,
    });
  });

  return (
    <Body
      name="car"
      bodyRef={chassis}
      position={START}
      mass={1000}
      centerOfMass={[0, -0.2, -0.1]}
      friction={0.3}
    >
      <Panel size={[1.5, 0.45, 3.3]} at={[0, 0, 0]} color={palette.coral} />
      <Panel size={[1.3, 0.42, 1.5]} at={[0, 0.435, 0.3]} color="#44506b" />
      <Panel size={[1.4, 0.08, 1.65]} at={[0, 0.685, 0.3]} color={palette.chalk} />
      <group userData={{ collider: false }}>
        {[-0.5, 0.5].flatMap((x) =>
          [-1.65, 1.65].map((z) => (
            <Panel
              key={`${x} ${z}`}
              size={[0.3, 0.14, 0.06]}
              at={[x, 0.06, z]}
              color={z < 0 ? palette.chalk : palette.amber}
            />
          )),
        )}
      </group>
      {[-1.15, 1.15].flatMap((z) =>
        [-0.93, 0.93].map((x) => (
          <Wheel
            key={`${x} ${z}`}
            position={[x, -0.45, z]}
            radius={RADIUS}
            width={0.32}
            travel={0.35}
            friction={1.4}
            steered={z < 0}
            driven
          >
            <Tyre />
          </Wheel>
        )),
      )}
    </Body>
  );
}
