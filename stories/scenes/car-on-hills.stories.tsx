import type { Meta, StoryObj } from '@storybook/react-vite';
import { type RefObject, useEffect, useRef, useState } from 'react';
import { type RigidBody, useAfterStep } from 'react-three-bodies';
import { PhysicsStage } from 'react-three-bodies/storybook';
import { Quaternion, Vector3 } from 'three';
import { Game, useUpright } from '../look/game.js';
import { Gamepad, useGamepad } from '../look/gamepad.js';
import { Car, START } from './hills/car.js';
import { ChaseCamera } from './hills/chase-camera.js';
import { CRATES, Obstacles } from './hills/obstacles.js';
import { Terrain, VALLEY, heightAt } from './hills/terrain.js';

const SKY = '#d9e9f2';
const UP = new Vector3(0, 1, 0);
const STILL = { linearVelocity: [0, 0, 0], angularVelocity: [0, 0, 0] };

/** Drops the car on its wheels where it is, facing the way it did. From the mountains it goes back to the start. */
function rightCar(chassis: RigidBody | null): void {
  if (!chassis) return;
  const at = chassis.getPosition();
  const [x, , z] = Math.hypot(at.x, at.z) < VALLEY ? [at.x, 0, at.z] : START;
  const back = new Vector3(0, 0, 1).applyQuaternion(chassis.getQuaternion());
  const quaternion = new Quaternion().setFromAxisAngle(UP, Math.atan2(back.x, back.z));
  // High enough to clear the ramp.
  chassis.set({ position: [x, heightAt(x, z) + 2.6, z], quaternion, ...STILL });
}

/** Fetches a car that has jumped the mountains. */
function Rescue({ chassis }: { chassis: RefObject<RigidBody | null> }) {
  useAfterStep(() => {
    if (chassis.current && chassis.current.getPosition().y < -10) rightCar(chassis.current);
  });
  return null;
}

function CarOnHillsGame() {
  const chassis = useRef<RigidBody>(null);
  const pad = useGamepad();
  const [round, setRound] = useState(0);
  const [score, setScore] = useState(0);
  const fov = useUpright() ? 36 : 50;

  useEffect(() => {
    const onKey = ({ code, repeat, ctrlKey, metaKey }: KeyboardEvent): void => {
      if (code === 'KeyR' && !repeat && !ctrlKey && !metaKey) rightCar(chassis.current);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  return (
    <Game
      status={`Crates knocked down: ${score} of ${CRATES.length}`}
      help="Drive with the stick, the arrows or WASD. Space brakes, and R rights the car."
      buttons={
        <>
          <button className="button" onClick={() => rightCar(chassis.current)}>
            Right the car
          </button>
          <button className="button" onClick={() => setRound(round + 1)}>
            Start again
          </button>
        </>
      }
    >
      {/* The world runs first in each frame, so that the camera sees where the car is drawn. */}
      <PhysicsStage
        world={{ updatePriority: -1 }}
        sceneKey={round}
        camera={{ fov }}
        background={SKY}
        lights={false}
        orbit={false}
        toolbar={false}
      >
        <fog attach="fog" args={[SKY, 40, 190]} />
        <ambientLight intensity={1.4} />
        <Terrain />
        <Obstacles onScore={setScore} />
        <Car chassis={chassis} pad={pad} />
        <Rescue chassis={chassis} />
        <ChaseCamera chassis={chassis} />
      </PhysicsStage>
      <Gamepad pad={pad} action="Brake" />
    </Game>
  );
}

export default {
  title: 'Scenes/Car on hills',
  component: CarOnHillsGame,
  parameters: {
    physics: false,
    screenshot: { step: 60 },
  },
} satisfies Meta<typeof CarOnHillsGame>;

/** A car with four driven wheels on a height field, with crates, barrels, a ball and a ramp. */
export const CarOnHills: StoryObj = { name: 'Car on hills' };
