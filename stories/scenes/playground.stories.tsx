import type { Meta, StoryObj } from '@storybook/react-vite';
import { useRef, useState } from 'react';
import { PhysicsStage } from 'react-three-bodies/storybook';
import { Game, useUpright } from '../look/game.js';
import { Gamepad, useGamepad } from '../look/gamepad.js';
import { Course } from './playground/course.js';
import { Player } from './playground/player.js';

function PlaygroundGame() {
  const [round, setRound] = useState(0);
  const [ground, setGround] = useState<string | null>('floor');
  const presses = useRef(0);
  const pad = useGamepad(() => presses.current++);
  const takeJump = () => {
    const wasPressed = presses.current > 0;
    presses.current = 0;
    return wasPressed;
  };
  return (
    <Game
      status={ground === null ? 'In the air' : `On the ${ground}`}
      help="Walk with WASD, the arrows or the stick. Jump with the space bar or the button."
      buttons={
        <button className="button" onClick={() => setRound(round + 1)}>
          Start again
        </button>
      }
    >
      <PhysicsStage
        sceneKey={round}
        // This aims the light at the whole yard. The player moves the camera.
        camera={{ position: [0, 12, 17], target: [0, 0, 0], fov: useUpright() ? 26 : 38 }}
        // The camera follows poses that the world has drawn already.
        world={{ updatePriority: -1 }}
        orbit={false}
        toolbar={false}
      >
        <Course />
        <Player pad={pad} takeJump={takeJump} onGround={setGround} />
      </PhysicsStage>
      <Gamepad pad={pad} action="Jump" />
    </Game>
  );
}

export default {
  title: 'Scenes/Playground',
  component: PlaygroundGame,
  parameters: {
    physics: false,
    screenshot: { step: 90 },
  },
} satisfies Meta<typeof PlaygroundGame>;

/** A third-person character among stairs, ramps, things that move and things to push. */
export const Playground: StoryObj = {};
