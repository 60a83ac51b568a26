import { useFrame, useThree } from '@react-three/fiber';
import type { Meta, StoryObj } from '@storybook/react-vite';
import { useState } from 'react';
import { Body, Box, Cone, ConvexHull, Cylinder, Sphere, useWorld, type QueryHit } from 'react-three-bodies';
import { Quaternion, Vector3 } from 'three';
import { slider } from '../look/controls.js';
import { Floor } from '../look/floor.js';
import { gemPoints } from '../look/gem.js';
import { Label } from '../look/label.js';
import { palette } from '../look/palette.js';

const UP = new Vector3(0, 1, 0);
const gem = gemPoints(3, 14, 0.55);

/** What lies under the pointer. The ray meets colliders, whatever is drawn. */
function usePick(): QueryHit | null {
  const world = useWorld();
  const invalidate = useThree((state) => state.invalidate);
  const [hit, setHit] = useState<QueryHit | null>(null);
  useFrame(({ raycaster, pointer, camera }) => {
    raycaster.setFromCamera(pointer, camera);
    const next = world.raycast(raycaster.ray.origin, raycaster.ray.direction, { maxDistance: 30 });
    if (next?.distance === hit?.distance) return;
    setHit(next);
    invalidate();
  });
  return hit;
}

/** A ring on the surface and an arrow along its normal. */
function Marker({ hit: { body, point, normal, distance } }: { hit: QueryHit }) {
  const turn = new Quaternion().setFromUnitVectors(UP, new Vector3().copy(normal));
  const ink = <meshBasicMaterial color={palette.ink} />;
  return (
    <group position={[point.x, point.y, point.z]}>
      <group quaternion={turn}>
        <mesh rotation={[Math.PI / 2, 0, 0]}>
          <torusGeometry args={[0.13, 0.018]} />
          {ink}
        </mesh>
        <mesh position={[0, 0.25, 0]}>
          <cylinderGeometry args={[0.018, 0.018, 0.5]} />
          {ink}
        </mesh>
        <mesh position={[0, 0.56, 0]}>
          <coneGeometry args={[0.06, 0.16]} />
          {ink}
        </mesh>
      </group>
      <Label position={[0, 1.2, 0]} text={`${body.name}, ${distance.toFixed(2)} m`} />
    </group>
  );
}

/** Point at a body to pick it, and click to push it at that point. */
function Picker({ push }: { push: number }) {
  const hit = usePick();
  const poke = () => {
    const impulse = hit && new Vector3().copy(hit.normal).multiplyScalar(-push * hit.body.mass);
    if (impulse) hit.body.applyImpulse(impulse, hit.point);
  };
  const paint = (name: string, color: string) => (
    <meshStandardMaterial color={hit?.body.name === name ? palette.amber : color} roughness={0.5} />
  );
  return (
    <group
      onClick={(event) => {
        event.stopPropagation();
        poke();
      }}
    >
      <Floor />
      <Box name="crate" args={[1.2, 1.2, 1.2]} position={[0, 0.6, 0]} rotation={[0, -0.45, 0]} castShadow>
        {paint('crate', palette.wood)}
      </Box>
      <Sphere name="ball" args={[0.5]} position={[-0.9, 0.5, 1.9]} angularDamping={2} castShadow>
        {paint('ball', palette.coral)}
      </Sphere>
      <Cylinder name="drum" args={[0.5, 0.5, 1.3]} position={[2.6, 0.65, -1]} castShadow>
        {paint('drum', palette.blue)}
      </Cylinder>
      <Cone name="cone" args={[0.5, 1.2]} position={[0.7, 0.6, -2.4]} castShadow>
        {paint('cone', palette.plum)}
      </Cone>
      <ConvexHull name="gem" points={gem} position={[1.8, 0.6, 1.2]} castShadow>
        {paint('gem', palette.teal)}
      </ConvexHull>
      <Body name="hoop" type="fixed" collider="mesh" position={[-2.4, 0.85, -0.4]} rotation={[0, 0.6, 0]}>
        <mesh castShadow>
          <torusGeometry args={[0.65, 0.2]} />
          {paint('hoop', palette.teal)}
        </mesh>
      </Body>
      {hit && <Marker hit={hit} />}
    </group>
  );
}

export default {
  title: 'Scenes/Ray picker',
  component: Picker,
  args: { push: 3 },
  argTypes: { push: slider(0.5, 10, 0.5) },
  parameters: {
    physics: { camera: { position: [2.7, 4.3, 7.6], target: [0, 0.5, 0] } },
    screenshot: { step: 120 },
  },
} satisfies Meta<typeof Picker>;

export const RayPicker: StoryObj = { name: 'Ray picker' };
