import { useRef } from 'react';
import { Body, Box, Cylinder, type RigidBody, Sphere, useAfterStep } from 'react-three-bodies';
import { Vector3 } from 'three';
import { accent, palette } from '../../look/palette.js';
import { seededRandom } from '../../look/random.js';
import { heightAt } from './terrain.js';

const CRATE = 0.9;
export const CRATES = [4, 3, 2, 1].flatMap((count, row) =>
  Array.from({ length: count }, (_, i) => new Vector3(i - (count - 1) / 2, (row + 0.5) * CRATE, -6)),
);
const BARRELS = [0, 1, 1, 2, 2, 2].map(
  (row, i) => new Vector3(-9 + 1.1 * (i - row * (row + 2) * 0.5), 0.55, -3 - row),
);

const random = seededRandom(3);
const TREES = Array.from({ length: 36 }, (_, i) => {
  const [angle, out] = [((i + random(0, 0.8)) * Math.PI) / 18, random(32, 74)];
  const [x, z] = [out * Math.sin(angle), out * Math.cos(angle)];
  return { position: new Vector3(x, heightAt(x, z), z), scale: random(0.8, 1.4) };
});

/** `onScore` hears how many crates have left their places. */
export function Obstacles({ onScore }: { onScore(crates: number): void }) {
  const crates = useRef<(RigidBody | null)[]>([]);
  useAfterStep(() => {
    const moved = crates.current.filter(
      (body, i) => body && CRATES[i].distanceTo(body.getPosition()) > CRATE / 2,
    );
    onScore(moved.length);
  });

  return (
    <>
      {CRATES.map((position, i) => (
        <Box
          key={i}
          bodyRef={(body) => void (crates.current[i] = body)}
          args={[CRATE, CRATE, CRATE]}
          position={position}
          mass={15}
          castShadow
          receiveShadow
        >
          <meshStandardMaterial color={i % 2 ? palette.wood : palette.amber} />
        </Box>
      ))}
      {BARRELS.map((position, i) => (
        <Cylinder
          key={i}
          args={[0.38, 0.38, 1.1]}
          position={position}
          mass={20}
          rollingFriction={0.05}
          castShadow
        >
          <meshStandardMaterial color={accent(2 + (i % 3))} />
        </Cylinder>
      ))}
      <Sphere
        args={[1.2, 24, 16]}
        position={[-6, 1.2, -14]}
        mass={25}
        restitution={0.6}
        rollingFriction={0.05}
        castShadow
      >
        <meshStandardMaterial color={palette.blue} />
      </Sphere>
      <Box
        type="fixed"
        args={[4.5, 2, 8]}
        position={[8, -0.2, -8]}
        rotation={[0.22, 0, 0]}
        friction={1}
        castShadow
        receiveShadow
      >
        <meshStandardMaterial color={palette.wood} />
      </Box>
      {TREES.map((tree, i) => (
        <Body key={i} type="fixed" {...tree}>
          <mesh position-y={0.8} castShadow>
            <cylinderGeometry args={[0.25, 0.25, 3, 6]} />
            <meshLambertMaterial color={palette.walnut} />
          </mesh>
          <mesh position-y={4.2} castShadow>
            <coneGeometry args={[1.6, 4.2, 7]} />
            <meshLambertMaterial color="#2f7d62" flatShading />
          </mesh>
        </Body>
      ))}
    </>
  );
}
