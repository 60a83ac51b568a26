import { useFrame, useThree } from '@react-three/fiber';
import type { Meta, StoryObj } from '@storybook/react-vite';
import { useState } from 'react';
import {
  Body,
  Box,
  Cone,
  ConvexHull,
  Cylinder,
  Sphere,
  useWorld,
  type PhysicsWorld,
  type QueryHit,
} from 'react-three-bodies';
import { Quaternion, Vector3, type Ray } from 'three';
import { slider } from '../look/controls.js';
import { Floor } from '../look/floor.js';
import { gemPoints } from '../look/gem.js';
import { Hint } from '../look/hint.js';
import { Label } from '../look/label.js';
import { palette } from '../look/palette.js';
import { useClick } from '../look/use-click.js';
import { viewOf } from '../look/view.js';

const UP = new Vector3(0, 1, 0);
const gem = gemPoints(3, 14, 0.55);
/** Half the width and depth of the pen. */
const [X, Z] = [3.8, 3.2];

/** The ray meets colliders, whatever is drawn, so it must be told to pass the unseen wall. */
const cast = (world: PhysicsWorld, { origin, direction }: Ray): QueryHit | null =>
  world.raycast(origin, direction, { maxDistance: 30, filter: ({ name }) => name !== 'wall' });

/** A kerb with an unseen wall on it, so that no push sends a body out of sight. */
function Pen() {
  return [
    [X, Z],
    [Z, X],
    [X, Z],
    [Z, X],
  ].map(([along, out], side) => (
    <group key={side} rotation-y={(side * Math.PI) / 2}>
      <Box
        name="kerb"
        type="fixed"
        args={[2 * along + 0.3, 0.2, 0.15]}
        position={[0, 0.1, out + 0.075]}
        castShadow
      >
        <meshStandardMaterial color={palette.stone} />
      </Box>
      <Box name="wall" type="fixed" args={[2 * along, 20, 1]} position={[0, 10, out + 0.5]} visible={false} />
    </group>
  ));
}

/** What lies under the pointer. */
function usePick(): QueryHit | null {
  const world = useWorld();
  const invalidate = useThree((state) => state.invalidate);
  const [hit, setHit] = useState<QueryHit | null>(null);
  useFrame(({ raycaster, pointer, camera }) => {
    raycaster.setFromCamera(pointer, camera);
    const next = cast(world, raycaster.ray);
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

/** `push` is the speed that a click gives, in metres a second. */
function Picker({ push }: { push: number }) {
  const hit = usePick();
  const world = useWorld();
  // A tap has no hover before it, so the click casts a ray of its own.
  const poke = useClick(({ ray }) => {
    const found = cast(world, ray);
    if (found?.body.type !== 'dynamic') return;
    const { body, normal, point } = found;
    body.applyImpulse(new Vector3().copy(normal).multiplyScalar(-push * body.mass), point);
  });
  const paint = (name: string, color: string) => (
    <meshStandardMaterial color={hit?.body.name === name ? palette.amber : color} roughness={0.5} />
  );
  return (
    <group onClick={poke}>
      <Floor />
      <Pen />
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
      <Hint text="Point at a body to pick it, and click to push it" />
    </group>
  );
}

export default {
  title: 'Scenes/Ray picker',
  component: Picker,
  args: { push: 3 },
  argTypes: { push: slider(0.5, 10, 0.5) },
  parameters: {
    physics: {
      camera: viewOf(
        [1.2, 4.6, 7.6],
        [
          [-X, 0, -Z],
          [X, 1.5, Z],
        ],
      ),
    },
    screenshot: { step: 120 },
  },
} satisfies Meta<typeof Picker>;

export const RayPicker: StoryObj = { name: 'Ray picker' };
