import { createRef, useMemo, useState, type ReactElement, type RefObject } from 'react';
import {
  Body,
  box,
  Clearance,
  Draggable,
  resizeTo,
  type DragMode,
  type LengthUnit,
  type RigidBody,
} from 'react-three-bodies';
import { PhysicsStage } from 'react-three-bodies/storybook';
import { Hints } from './hints.js';
import { Feedback } from './parts.js';
import { CATALOGUE, FIRST_PLAN, newPiece, type Piece } from './planner/catalogue.js';
import { Decor, ROOM, STAGE } from './planner/decor.js';
import { DoorSwing } from './planner/door-swing.js';
import { tableShape } from './planner/furniture.js';
import { WidthSlider } from './planner/width-slider.js';
import { describeRefusal, inTheWay } from './refusals.js';
import { Shop } from './shop/shop.js';
import { useArrival, usePlan, type Plan } from './shop/use-plan.js';

export interface RoomPlannerProps {
  /** What a piece does when it meets another. */
  mode: DragMode;
  /** What clearances are written in. */
  unit: LengthUnit;
  /** The room needed in front of the seating, in metres. */
  walkway: number;
}

type BodyRef = RefObject<RigidBody | null>;

const INSIDE = box([ROOM.width, ROOM.height, ROOM.depth]);

/** The plan is React state, and the world is paused: nothing moves but what the customer moves. */
export function RoomPlanner(props: RoomPlannerProps): ReactElement {
  const plan = usePlan(FIRST_PLAN);
  const [room, setRoom] = useState<RigidBody | null>(null);
  const [refs] = useState(() => new Map<number, BodyRef>());
  const refOf = ({ id }: Piece): BodyRef => refs.get(id) ?? refs.set(id, createRef()).get(id)!;
  const { selected } = plan;

  // `resizeTo` shifts the table to make room, or changes nothing and says what is in the way.
  function setWidth(table: Piece, width: number): void {
    const body = refOf(table).current!;
    const { fits, blockedBy } = resizeTo(body, tableShape(width), { plane: 'xz', within: room! });
    if (!fits) return plan.warn(`There is no room for ${Math.round(width * 100)} cm. ${inTheWay(blockedBy)}`);
    const { x, y, z } = body.getPosition();
    plan.change({ [table.id]: { width, pose: { ...table.pose, position: [x, y, z] } } }, true);
  }

  return (
    <Shop
      title="Plan your room"
      catalogue={CATALOGUE}
      plan={plan}
      newPiece={newPiece}
      options={
        selected?.width && (
          <WidthSlider
            width={selected.width}
            onChange={(width) => setWidth(selected, width)}
            onRelease={plan.endStep}
          />
        )
      }
    >
      <PhysicsStage
        {...STAGE}
        world={{ paused: true }}
        canvas={{ ...STAGE.canvas, onPointerMissed: () => plan.select() }}
      >
        <Decor />
        <Body
          bodyRef={setRoom}
          name="The wall"
          type="fixed"
          sensor
          shape={INSIDE}
          position-y={ROOM.height / 2}
        />
        {room &&
          plan.pieces.map((piece) => (
            <Furniture
              key={piece.id}
              {...props}
              piece={piece}
              plan={plan}
              room={room}
              bodyRef={refOf(piece)}
            />
          ))}
      </PhysicsStage>
      <Hints>
        <span>
          <b>Drag</b> a product in, or <b>tap</b> it
        </span>
      </Hints>
    </Shop>
  );
}

interface FurnitureProps extends RoomPlannerProps {
  piece: Piece;
  plan: Plan<Piece>;
  room: RigidBody;
  bodyRef: BodyRef;
}

function Furniture({ piece, plan, room, bodyRef, mode, unit, walkway }: FurnitureProps): ReactElement {
  const { id, kind, pose, width } = piece;
  const { name, Model, plane, isSeating, keepClear } = CATALOGUE[kind];
  const shape = useMemo(() => (width ? tableShape(width) : undefined), [width]);
  const zone = useMemo(() => keepClear?.({ width, walkway }), [keepClear, width, walkway]);
  const isArriving = !plan.bought.includes(piece);

  // Colliders are the true shapes, so chairs tuck under the table. A new piece keeps out of sensors if it can.
  // A gesture ends in one commit, whose pose comes back as the body's props: that is all that undo needs.
  return (
    <Draggable
      ref={useArrival(plan, id)}
      mode={mode}
      plane={plane}
      within={room}
      snap={0.04}
      turnStep={Math.PI / 12}
      controls={plan.controls}
      onFocus={() => plan.select(id)}
      onCommit={(pose) => plan.change({ [id]: { pose } })}
      onCancel={() => plan.dismiss(id)}
      onRefuse={(refusal) =>
        plan.warn(isArriving ? `${name} needs a free place.` : describeRefusal(name, refusal))
      }
    >
      <Body bodyRef={bodyRef} name={name} type="kinematic" shape={shape} {...pose}>
        <Feedback>
          <Model width={width} />
        </Feedback>
        {zone && <Body name={`The room that ${name} needs`} type="kinematic" sensor shape={zone} />}
        {kind === 'cabinet' && <DoorSwing room={room} />}
        {isSeating && (
          <Clearance a={bodyRef} direction={[0, 0, 1]} plane="xz" within={room} min={walkway} unit={unit} />
        )}
      </Body>
    </Draggable>
  );
}
