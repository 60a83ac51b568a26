import type { Meta, StoryObj } from '@storybook/react-vite';
import { createRef, useState, type ReactElement } from 'react';
import {
  Body,
  Clearance,
  Draggable,
  type DragPose,
  type DragRefusal,
  type RigidBody,
} from 'react-three-bodies';
import { PhysicsStage } from 'react-three-bodies/storybook';
import { slider } from '../look/controls.js';
import { Hints } from './hints.js';
import { Carton, GOODS } from './packing/goods.js';
import { Bench, STAGE } from './packing/bench.js';
import { isOnBench, isPacked, JarWatch } from './packing/rules.js';
import { Verdict } from './packing/verdict.js';
import { Feedback } from './parts.js';
import { describeRefusal } from './refusals.js';

interface PackingProps {
  /** Positions are multiples of this, in millimetres. */
  grid: number;
  /** Gaps smaller than this close by themselves, in millimetres. */
  snap: number;
  /** The room for padding between the two glass jars, in millimetres. */
  padding: number;
}

const UNPACKED = GOODS.map(({ position }): DragPose => ({ position, quaternion: [0, 0, 0, 1] }));

function Packing({ grid, snap, padding }: PackingProps): ReactElement {
  const [poses, setPoses] = useState(UNPACKED);
  const [refs] = useState(() => GOODS.map(() => createRef<RigidBody>()));
  const [, honey, jam] = refs;
  const [arePadded, setPadded] = useState(false);
  const [notice, setNotice] = useState<string>();

  function drop(i: number, pose: DragPose): boolean {
    const stays = isOnBench(pose);
    setNotice(stays ? undefined : `${GOODS[i].name} would fall off the bench.`);
    if (stays) setPoses(poses.map((old, j) => (i === j ? pose : old)));
    return stays;
  }

  function refuse(name: string, refusal: DragRefusal): void {
    // With nothing in the way it was `drop` that refused, and has said why.
    if (refusal.blockedBy.length > 0) setNotice(describeRefusal(name, refusal));
  }

  function startAgain(): void {
    setPoses(UNPACKED);
    setNotice(undefined);
  }

  return (
    <div className="shop">
      <main>
        <PhysicsStage {...STAGE} world={{ paused: true, unitsPerMeter: 1000 }}>
          <Bench />
          <Body name="Carton" type="fixed">
            <Carton />
          </Body>
          {GOODS.map(({ name, model }, i) => (
            <Draggable
              key={name}
              mode="highlight"
              grid={grid}
              snap={snap}
              turnStep={Math.PI / 2}
              onCommit={(pose) => drop(i, pose)}
              onRefuse={(refusal) => refuse(name, refusal)}
            >
              <Body bodyRef={refs[i]} name={name} type="kinematic" {...poses[i]}>
                <Feedback>{model}</Feedback>
              </Body>
            </Draggable>
          ))}
          <Clearance a={honey} b={jam} unit="mm" min={padding} />
          <JarWatch a={honey} b={jam} padding={padding} onChange={setPadded} />
        </PhysicsStage>
        <Verdict
          packed={poses.filter(isPacked).length}
          padding={padding}
          arePadded={arePadded}
          notice={notice}
        >
          <button className="button" disabled={poses === UNPACKED} onClick={startAgain}>
            Start again
          </button>
        </Verdict>
        <Hints />
      </main>
    </div>
  );
}

const meta = {
  title: 'Configurators/Packing',
  component: Packing,
  args: { grid: 5, snap: 15, padding: 30 },
  argTypes: {
    grid: slider(0, 20, 1),
    // The goods fit exactly, so the snap must make up for half of the coarsest grid and for a finger's aim.
    snap: slider(15, 30, 1),
    // The most that the solution leaves room for.
    padding: slider(0, 80, 5),
  },
  parameters: { physics: false },
} satisfies Meta<typeof Packing>;

export default meta;

/** Fit all six goods in the carton, with room for padding between the jars. They pass through its sides, turn red where they don't fit, and return if dropped there or off the bench. */
export const Hamper: StoryObj<typeof meta> = { name: 'Packing' };
