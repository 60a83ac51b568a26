import type { Meta, StoryObj } from '@storybook/react-vite';
import { useRef, type ReactElement, type RefObject } from 'react';
import {
  Body,
  box,
  Draggable,
  type DragCommit,
  type DraggableProps,
  type DragPose,
  type RigidBody,
} from 'react-three-bodies';
import { PhysicsStage } from 'react-three-bodies/storybook';
import { Feedback } from './parts.js';
import { Backdrop, STAGE } from './shelving/backdrop.js';
import { Hints } from './shelving/hints.js';
import { Upright } from './shelving/models.js';
import { bayX, CATALOGUE, FIRST_PLAN, newPart, ROWS_OF_HOLES, type Part } from './shelving/products.js';
import { BAY, BAYS, UPRIGHT } from './shelving/sizes.js';
import { Shop } from './shop/shop.js';
import { useArrival, usePlan, type Plan } from './shop/use-plan.js';

const WIDTH = BAYS * (BAY + UPRIGHT.width);
const HEADROOM = 1800;
/** Nothing leaves this space. */
const SPACE = box([WIDTH, HEADROOM, UPRIGHT.depth]);
const FLOOR = box([WIDTH, 100, UPRIGHT.depth]);
const TOPS = ['tops'];

/** It jumps uprights and other shelves to the nearest free holes, and takes along what stands on it. */
const HANGS: DraggableProps = { plane: 'xy', mode: 'hop', snap: BAY, carry: true };
/** It follows the pointer over level tops. */
const STANDS: DraggableProps = { on: TOPS, maxTilt: 0, mode: 'hop' };

function Shelving(): ReactElement {
  const plan = usePlan(FIRST_PLAN);
  const space = useRef<RigidBody>(null);
  return (
    <Shop
      title="Build your shelving"
      catalogue={CATALOGUE}
      plan={plan}
      newPiece={newPart}
      goesWith={(part, removed) => part.on === removed.id}
    >
      <PhysicsStage
        {...STAGE}
        world={{ paused: true, unitsPerMeter: 1000 }}
        canvas={{ ...STAGE.canvas, onPointerMissed: () => plan.select() }}
      >
        <Backdrop />
        <Body bodyRef={space} name="The frame" type="fixed" sensor shape={SPACE} position-y={HEADROOM / 2} />
        <Body name="The floor" type="fixed" shape={FLOOR} position-y={-50} collisionGroups={TOPS} />
        {Array.from({ length: BAYS + 1 }, (_, i) => (
          <Body
            key={i}
            name={`Upright ${i + 1}`}
            type="fixed"
            collider="box"
            connectors={ROWS_OF_HOLES}
            position-x={bayX(i - 0.5)}
          >
            <Upright />
          </Body>
        ))}
        {plan.pieces.map((part) => (
          <Movable key={part.id} part={part} plan={plan} space={space} />
        ))}
      </PhysicsStage>
      <Hints plan={plan} />
    </Shop>
  );
}

interface MovableProps {
  part: Part;
  plan: Plan<Part>;
  space: RefObject<RigidBody | null>;
}

function Movable({ part: { id, kind, pose }, plan, space }: MovableProps): ReactElement {
  const { name, model, pins } = CATALOGUE[kind];

  function commit(pose: DragPose, { connections, support, moved }: DragCommit): boolean {
    if (pins && connections.length < pins.length) return false;
    const changes: Record<number, Partial<Part>> = { [id]: { pose } };
    if (!pins) changes[id].on = support?.userData as number | undefined;
    for (const { body, ...pose } of moved) changes[body.userData as number] = { pose, on: id };
    plan.change(changes);
    return true;
  }

  return (
    <Draggable
      ref={useArrival(plan, id)}
      {...(pins ? HANGS : STANDS)}
      within={space}
      controls={plan.controls}
      onFocus={() => plan.select(id)}
      onCommit={commit}
      onCancel={() => plan.dismiss(id)}
      onRefuse={({ action }) =>
        action === 'drop' && plan.warn(pins ? `${name} needs a free hole at each end` : `No room for ${name}`)
      }
    >
      <Body
        name={name}
        userData={id}
        type="kinematic"
        collider="box"
        connectors={pins}
        collisionGroups={pins && TOPS}
        {...pose}
      >
        <Feedback>{model}</Feedback>
      </Body>
    </Draggable>
  );
}

const meta = {
  title: 'Configurators/Shelving',
  component: Shelving,
  parameters: { physics: false },
} satisfies Meta<typeof Shelving>;

export default meta;

/** Shelves and drawers hang from holes 32 mm apart. Drag them in from the catalogue, from hole to hole and from bay to bay: what stands on them goes along. */
export const Modular: StoryObj<typeof meta> = { name: 'Shelving' };
