import type { Meta, StoryObj } from '@storybook/react-vite';
import { useRef, useState } from 'react';
import { Sphere, sphere, type PhysicsWorld, type RigidBody, type SphereProps } from 'react-three-bodies';
import { PhysicsStage, type StageCamera } from 'react-three-bodies/storybook';
import { Vector3 } from 'three';
import { Game, useUpright } from '../look/game.js';
import { palette } from '../look/palette.js';
import { Cue, TOP_SPEED } from './pool/cue.js';
import { HALF, Table } from './pool/table.js';

const RADIUS = 0.05715 / 2;
const HEAD_SPOT = new Vector3(-HALF.length / 2, RADIUS, 0);
const COLORS = ['#15171f', '#f7c325', '#2559c7', '#dc3226', '#7040a8', '#f07f1e', '#0c4f2c', '#7d2420'];

const RACK = [[1], [9, 2], [3, 8, 10], [11, 4, 12, 5], [6, 13, 14, 7, 15]].flatMap((numbers, row) =>
  numbers.map((number, i) => ({
    number,
    position: new Vector3(HALF.length / 2 + row * Math.sqrt(3) * RADIUS, RADIUS, (2 * i - row) * RADIUS),
  })),
);

/** Number 0 is the cue ball, and those above 8 are striped: their white caps are larger. */
function Ball({ number, ...props }: { number: number } & SphereProps) {
  const cap = number > 8 ? 1 : 0.35;
  return (
    <Sphere
      name={`${number}`}
      args={[RADIUS]}
      mass={0.17}
      friction={0.06}
      restitution={0.95}
      angularDamping={0}
      castShadow
      {...props}
    >
      <meshStandardMaterial color={number ? COLORS[number % 8] : palette.chalk} roughness={0.35} />
      {[0, Math.PI].map((end) => (
        <mesh key={end} rotation={[number, 0, 1 + end]} userData={{ collider: false }}>
          <sphereGeometry args={[1.02 * RADIUS, 16, 4, 0, 2 * Math.PI, 0, cap]} />
          <meshStandardMaterial color={palette.chalk} roughness={0.35} />
        </mesh>
      ))}
    </Sphere>
  );
}

/** The head spot or, if a ball is on it, the next free place up the table. */
function freeSpot(world: PhysicsWorld): Vector3 {
  const position = HEAD_SPOT.clone();
  const isBall = (body: RigidBody) => body.type === 'dynamic';
  while (world.overlapShape(sphere(RADIUS), { position }, { filter: isBall }).length) position.x += RADIUS;
  return position;
}

const ACROSS: StageCamera = { position: [0, 3.2, 1.45], target: [0, 0, 0.08] };
const ALONG: StageCamera = { position: [-1.5, 3.8, 0], target: [-0.08, 0, 0], fov: 21 };

function PoolTable() {
  const cueBall = useRef<RigidBody>(null);
  const [rack, setRack] = useState(0);
  const [phase, setPhase] = useState<'racked' | 'rolling' | 'still'>('racked');
  const [potted, setPotted] = useState<number[]>([]);
  const [cueSpot, setCueSpot] = useState<Vector3 | null>(HEAD_SPOT);
  const camera = useUpright() ? ALONG : ACROSS;

  const shoot = (velocity: Vector3) => {
    cueBall.current?.setLinearVelocity(velocity);
    setPhase('rolling');
  };
  const drop = (name: string) => (name === '0' ? setCueSpot(null) : setPotted((old) => [...old, +name]));
  const onSettle = (world: PhysicsWorld) => {
    if (phase === 'rolling') setPhase('still');
    if (!cueSpot) setCueSpot(freeSpot(world));
  };
  const rackAgain = () => {
    setRack(rack + 1);
    setPhase('racked');
    setPotted([]);
    setCueSpot(HEAD_SPOT);
  };

  const turn = phase === 'rolling' ? 'Rolling…' : potted.length < RACK.length ? 'Your shot.' : 'Cleared!';
  return (
    <Game
      status={`${potted.length} of 15 potted. ${cueSpot ? turn : 'The cue ball returns when all is still.'}`}
      help="Press anywhere, pull back to aim the white ball, and let go. A longer pull hits harder."
      buttons={
        <>
          <button
            className="button"
            disabled={phase !== 'racked'}
            onClick={() => shoot(new Vector3(TOP_SPEED, 0, 0.03))}
          >
            Break
          </button>
          <button className="button" onClick={rackAgain}>
            Rack again
          </button>
        </>
      }
    >
      <PhysicsStage
        sceneKey={rack}
        camera={camera}
        world={{ onSettle }}
        canvas={{ frameloop: 'demand' }}
        orbit={false}
        toolbar={false}
      >
        <Table onDrop={drop} />
        {RACK.filter(({ number }) => !potted.includes(number)).map((ball) => (
          <Ball key={ball.number} {...ball} />
        ))}
        {cueSpot && <Ball number={0} bodyRef={cueBall} position={cueSpot} />}
        {phase !== 'rolling' && <Cue ball={cueBall} onShoot={shoot} />}
      </PhysicsStage>
    </Game>
  );
}

export default {
  title: 'Scenes/Pool',
  component: PoolTable,
  parameters: { physics: false },
} satisfies Meta<typeof PoolTable>;

/** A 9 ft table at its real size, with the friction and bounce of real balls, cloth and cushions. */
export const Pool: StoryObj = {};
