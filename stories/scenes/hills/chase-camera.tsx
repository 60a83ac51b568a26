import { useFrame } from '@react-three/fiber';
import { type RefObject, useRef } from 'react';
import type { RigidBody } from 'react-three-bodies';
import { type DirectionalLight, Vector3 } from 'three';
import { heightAt } from './terrain.js';

const DISTANCE = 9;
const HEIGHT = 3.8;
const SUN = new Vector3(-22, 34, 14);

const nose = new Vector3();
const point = new Vector3();

/** Follows the car from behind, and takes the sun's shadows along. */
export function ChaseCamera({ chassis }: { chassis: RefObject<RigidBody | null> }) {
  const sun = useRef<DirectionalLight>(null!);
  const heading = useRef(new Vector3(0, 0, -1));

  useFrame(({ camera }, delta) => {
    if (!chassis.current) return;
    // The object is drawn between steps, so following it is smooth where following the body would not be.
    const { position, quaternion } = chassis.current.object;
    nose.set(0, 0, -1).applyQuaternion(quaternion).setY(0);
    heading.current.lerp(nose, 1 - Math.exp(-4 * delta)).normalize();
    const { x, z } = camera.position.copy(position).addScaledVector(heading.current, -DISTANCE);
    camera.position.y = Math.max(position.y + HEIGHT, heightAt(x, z) + 1.5);
    camera.lookAt(
      point
        .copy(position)
        .addScaledVector(heading.current, 3)
        .setY(position.y + 1.3),
    );
    sun.current.position.copy(point).add(SUN);
    sun.current.target.position.copy(point);
    sun.current.target.updateMatrixWorld();
  });

  return (
    <directionalLight
      ref={sun}
      castShadow
      intensity={2.2}
      shadow-mapSize={[1024, 1024]}
      shadow-normalBias={0.08}
    >
      <orthographicCamera attach="shadow-camera" args={[-28, 28, 28, -28, 0, 90]} />
    </directionalLight>
  );
}
