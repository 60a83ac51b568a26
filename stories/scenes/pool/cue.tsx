import type { ThreeEvent } from '@react-three/fiber';
import { useEffect, useRef, useState, type RefObject } from 'react';
import { useWorld, type RigidBody } from 'react-three-bodies';
import { Vector3 } from 'three';
import { palette } from '../../look/palette.js';

/** A hard break, in metres a second. */
export const TOP_SPEED = 10;
/** In metres. A pull under the least is no shot, and the full one gives the top speed. */
const PULL = { least: 0.03, full: 0.6 };

interface Aim {
  at: Vector3;
  direction: Vector3;
  /** From 0 to 1. */
  power: number;
  /** How far the ball will go before it hits something. */
  reach: number;
}

function Guide({ at, direction, power, reach }: Aim) {
  return (
    <group position={at} rotation-y={Math.atan2(direction.x, direction.z)}>
      <group rotation-x={Math.PI / 2}>
        <mesh position-y={reach / 2}>
          <cylinderGeometry args={[0.002, 0.002, reach]} />
          <meshBasicMaterial color="white" />
        </mesh>
        <mesh position-y={reach}>
          <torusGeometry args={[0.026, 0.003]} />
          <meshBasicMaterial color="white" />
        </mesh>
      </group>
      <group rotation-x={Math.PI / 2 + 0.06}>
        <mesh position-y={-0.77 - 0.25 * power} castShadow>
          <cylinderGeometry args={[0.0065, 0.015, 1.45]} />
          <meshStandardMaterial color={palette.wood} />
        </mesh>
      </group>
    </group>
  );
}

/** Press anywhere, pull back and let go. Escape calls the shot off. */
export function Cue({
  ball,
  onShoot,
}: {
  ball: RefObject<RigidBody | null>;
  onShoot(velocity: Vector3): void;
}) {
  const world = useWorld();
  const pressed = useRef<Vector3>(null);
  const [aim, setAim] = useState<Aim>();

  useEffect(() => {
    const cancel = () => {
      pressed.current = null;
      setAim(undefined);
    };
    const listening = new AbortController();
    addEventListener('pointercancel', cancel, { signal: listening.signal });
    addEventListener('keydown', ({ key }) => key === 'Escape' && cancel(), { signal: listening.signal });
    return () => listening.abort();
  }, []);

  const aimOf = ({ point, isPrimary }: ThreeEvent<PointerEvent>): Aim | undefined => {
    const [from, body] = [pressed.current, ball.current];
    if (!isPrimary || !from || !body || from.distanceTo(point) < PULL.least) return;
    const at = body.getPosition(new Vector3());
    const direction = from.clone().sub(point).setY(0).normalize();
    const hit = world.castShape(body.shape, { position: at }, direction, { filter: (it) => it !== body });
    return {
      at,
      direction,
      power: Math.min(1, from.distanceTo(point) / PULL.full),
      reach: hit?.distance ?? 0,
    };
  };

  return (
    <>
      <mesh
        visible={false}
        rotation-x={-Math.PI / 2}
        onPointerDown={({ button, isPrimary, point, pointerId, nativeEvent }) => {
          if (button !== 0 || !isPrimary) return;
          pressed.current = point;
          (nativeEvent.target as Element).setPointerCapture(pointerId);
        }}
        onPointerMove={(event) => setAim(aimOf(event))}
        onPointerUp={(event) => {
          const shot = aimOf(event);
          pressed.current = null;
          setAim(undefined);
          // Squared, so that gentle shots have most of the pull.
          if (shot) onShoot(shot.direction.multiplyScalar(TOP_SPEED * shot.power ** 2));
        }}
      >
        <planeGeometry args={[100, 100]} />
      </mesh>
      {aim && <Guide {...aim} />}
    </>
  );
}
