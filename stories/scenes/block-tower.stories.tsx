import type { Meta, StoryObj } from '@storybook/react-vite';
import { useImperativeHandle, useRef, useState, type Ref } from 'react';
import { Box, Grabbable, useAfterStep, useBeforeStep, type Hold, type RigidBody } from 'react-three-bodies';
import { PhysicsStage } from 'react-three-bodies/storybook';
import { Color, Vector3 } from 'three';
import { Floor } from '../look/floor.js';
import { Game, useUpright } from '../look/game.js';
import { palette } from '../look/palette.js';
import { seededRandom } from '../look/random.js';

// In metres.
const [LENGTH, WIDTH, HEIGHT] = [0.075, 0.025, 0.015];
const LAYERS = 18;
/** The most that a hand pulls with, in newtons, and how tightly it holds, in hertz. */
const GRIP = { maxForce: 5, frequency: 15 };
/** The button draws a block out at 9 cm a second. */
const PULL = { step: 0.0015, distance: 0.12 };

// One block of each layer is 0.2 to 0.4 mm thinner. It carries nothing, and that is what makes it loose.
const random = seededRandom(1);
const BLOCKS = Array.from({ length: LAYERS }, (_, layer) => {
  const thin = [0, 0, -1, 1][Math.floor(4 * random())];
  return [-1, 0, 1].map((place) => {
    const height = HEIGHT - (place === thin ? 0.0002 + 0.0002 * random() : 0);
    const [y, across] = [layer * HEIGHT + height / 2, place * (WIDTH + 0.0002)];
    return {
      layer,
      height,
      turned: layer % 2 === 1,
      position: layer % 2 ? new Vector3(across, y, 0) : new Vector3(0, y, across),
      color: new Color(palette.wood).offsetHSL(0, 0, 0.2 * random() + (place === thin ? 0.1 : -0.2)),
    };
  });
}).flat();

type Block = (typeof BLOCKS)[number];

/** The order in which the button takes blocks from below the top two layers: the loose ones come first. */
const ORDER = BLOCKS.filter(({ layer }) => layer < LAYERS - 2).sort(
  (a, b) => +(b.height < HEIGHT) - +(a.height < HEIGHT),
);

interface Hand {
  pull(): void;
}

function Tower({ hand, onChange }: { hand: Ref<Hand>; onChange(out: number | 'fallen'): void }) {
  const bodies = useRef(new Map<Block, RigidBody>());
  const asked = useRef(0);
  const pulling = useRef<{ hold: Hold; from: Vector3; along: Vector3; distance: number }>(null);
  useImperativeHandle(hand, () => ({ pull: () => void asked.current++ }));

  const isOut = (block: Block) =>
    block.position.distanceTo(bodies.current.get(block)!.getPosition()) > 0.8 * LENGTH;

  useBeforeStep(() => {
    if (!pulling.current && asked.current > 0) {
      asked.current--;
      const block = ORDER.find((it) => !isOut(it));
      if (!block) return;
      const body = bodies.current.get(block)!;
      const along = new Vector3(1, 0, 0).applyQuaternion(body.getQuaternion());
      const from = body.getPosition(new Vector3()).addScaledVector(along, LENGTH / 2);
      pulling.current = { hold: body.grab(from, GRIP), from, along, distance: 0 };
    }
    const pull = pulling.current;
    if (!pull) return;
    pull.distance += PULL.step;
    pull.hold.moveTo(pull.from.clone().addScaledVector(pull.along, pull.distance));
    if (pull.distance < PULL.distance) return;
    pull.hold.release();
    pulling.current = null;
  });

  useAfterStep(() => {
    const hasFallen = BLOCKS.slice(-6).filter(isOut).length > 3;
    onChange(hasFallen ? 'fallen' : BLOCKS.filter(isOut).length);
  });

  return (
    <Grabbable plane="xz" {...GRIP}>
      {BLOCKS.map((block, i) => (
        <Box
          key={i}
          bodyRef={(body) => void (body && bodies.current.set(block, body))}
          args={[LENGTH, block.height, WIDTH]}
          position={block.position}
          rotation-y={block.turned ? -Math.PI / 2 : 0}
          density={650}
          friction={0.4}
          castShadow
          receiveShadow
        >
          <meshStandardMaterial color={block.color} />
        </Box>
      ))}
    </Grabbable>
  );
}

function TowerGame() {
  const hand = useRef<Hand>(null);
  const [build, setBuild] = useState(0);
  const [out, setOut] = useState<number | 'fallen'>(0);
  const fov = useUpright() ? 18 : 35;
  return (
    <Game
      status={out === 'fallen' ? 'The tower has fallen.' : `Blocks out: ${out}`}
      help="Drag a block slowly out by its end. The pale ones are loose. Drag the background to look round."
      buttons={
        <>
          <button className="button" disabled={out === 'fallen'} onClick={() => hand.current?.pull()}>
            Pull a block
          </button>
          <button className="button" onClick={() => setBuild(build + 1)}>
            Rebuild
          </button>
        </>
      }
    >
      <PhysicsStage
        sceneKey={build}
        camera={{ position: [0.42, 0.44, 0.52], target: [0, 0.09, 0], fov }}
        toolbar={false}
      >
        <Floor size={2} />
        <Tower hand={hand} onChange={setOut} />
      </PhysicsStage>
    </Game>
  );
}

export default {
  title: 'Scenes/Block tower',
  component: TowerGame,
  parameters: { physics: false },
} satisfies Meta<typeof TowerGame>;

/** Fifty-four wooden blocks at their real size, 75 × 25 × 15 mm. */
export const BlockTower: StoryObj = { name: 'Block tower' };
