import { useFrame } from '@react-three/fiber';
import { useRef } from 'react';
import { Body, capsule, useAfterStep, useBeforeStep, useCharacter, type RigidBody } from 'react-three-bodies';
import { Quaternion, Vector3, type Group } from 'three';
import type { Pad } from '../../look/gamepad.js';
import { palette } from '../../look/palette.js';

/** In metres a second. */
const [WALK, JUMP] = [4, 5.6];
/** A press of Jump waits this many steps for the ground. */
const PATIENCE = 8;
const START = new Vector3(0, 0.9, 4);
/** Where the camera is, and what it looks at, from the player. */
const [EYE, FOCUS] = [new Vector3(0, 7, 10.5), new Vector3(0, 0, -2)];

const SHAPE = capsule(0.3, 1.2);
const UP = new Vector3(0, 1, 0);
const wish = new Vector3();
const heading = new Quaternion();
const point = new Vector3();

interface PlayerProps {
  pad: Pad;
  /** Whether Jump has been pressed since the last call. */
  takeJump(): boolean;
  /** Hears the name of what it stands on, or null when it has no footing. */
  onGround(name: string | null): void;
}

export function Player({ pad, takeJump, onGround }: PlayerProps) {
  const body = useRef<RigidBody>(null);
  const figure = useRef<Group>(null);
  const followed = useRef(START.clone());
  const jumpFor = useRef(0);
  const character = useCharacter(body);

  useBeforeStep(() => {
    character.move(wish.set(pad.current.x, 0, -pad.current.y).clampLength(0, 1).multiplyScalar(WALK));
    if (takeJump()) jumpFor.current = PATIENCE;
    if (jumpFor.current-- > 0 && character.jump(JUMP)) jumpFor.current = 0;
  });
  useAfterStep(() => onGround(character.ground?.body.name ?? null));

  useFrame(({ camera }, delta) => {
    const { x, y } = pad.current;
    // Only what is drawn turns: a capsule is the same from every side.
    if (x || y)
      figure.current!.quaternion.rotateTowards(heading.setFromAxisAngle(UP, Math.atan2(x, -y)), 12 * delta);
    followed.current.lerp(figure.current!.getWorldPosition(point), 1 - Math.exp(-6 * delta));
    camera.position.addVectors(followed.current, EYE);
    camera.lookAt(point.addVectors(followed.current, FOCUS));
  });

  return (
    <Body bodyRef={body} name="player" type="kinematic" shape={SHAPE} position={START}>
      <group ref={figure}>
        <mesh castShadow>
          <capsuleGeometry args={[0.3, 1.2, 8, 24]} />
          <meshStandardMaterial color={palette.coral} />
        </mesh>
        <mesh position={[0, 0.55, 0.2]} rotation-z={Math.PI / 2}>
          <capsuleGeometry args={[0.12, 0.16, 6, 16]} />
          <meshStandardMaterial color={palette.ink} roughness={0.3} />
        </mesh>
        <mesh position={[0, 0.15, -0.3]} castShadow>
          <boxGeometry args={[0.4, 0.5, 0.16]} />
          <meshStandardMaterial color={palette.chalk} />
        </mesh>
      </group>
    </Body>
  );
}
