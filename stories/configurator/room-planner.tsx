import { createRef, useEffect, useState, type ReactElement, type RefObject } from 'react';
import {
  Body,
  Clearance,
  Draggable,
  findFreePosition,
  Plane,
  type DragMode,
  type LengthUnit,
  type RigidBody,
} from 'react-three-bodies';
import { PhysicsStage } from 'react-three-bodies/storybook';
import { Feedback } from './parts.js';
import { CATALOGUE, type Piece } from './planner/catalogue.js';
import { Decor, ROOM, STAGE } from './planner/decor.js';
import { DoorSwing } from './planner/door-swing.js';
import { Shop } from './planner/shop.js';
import { usePlan, type Plan } from './planner/use-plan.js';

export interface RoomPlannerProps {
  /** What a piece does when it meets another. */
  mode: DragMode;
  /** What clearances are written in. */
  unit: LengthUnit;
  /** The width that tables come in, in metres. */
  tableWidth: number;
  /** The room needed between a dining table and the seating, in metres. */
  walkway: number;
}

type BodyRef = RefObject<RigidBody | null>;

/** The plan is React state, and the world is paused: nothing moves but what the customer moves. */
export function RoomPlanner({ mode, unit, tableWidth, walkway }: RoomPlannerProps): ReactElement {
  const plan = usePlan();
  const [refs] = useState(() => new Map<number, BodyRef>());
  const refOf = ({ id }: Piece): BodyRef => refs.get(id) ?? refs.set(id, createRef()).get(id)!;
  const tables = plan.pieces.filter(({ kind }) => kind === 'table');
  const seating = plan.pieces.filter(({ kind }) => CATALOGUE[kind].walkway);

  return (
    <Shop plan={plan} tableWidth={tableWidth}>
      <PhysicsStage {...STAGE} world={{ paused: true }}>
        <Decor />
        <Walls />
        {plan.pieces.map((piece) => (
          <Furniture
            key={piece.id}
            piece={{ width: tableWidth, ...piece }}
            plan={plan}
            mode={mode}
            bodyRef={refOf(piece)}
          />
        ))}
        {tables.flatMap((table) =>
          seating.map((seat) => (
            <Clearance
              key={`${table.id} ${seat.id}`}
              a={refOf(table)}
              b={refOf(seat)}
              min={walkway}
              unit={unit}
            />
          )),
        )}
      </PhysicsStage>
    </Shop>
  );
}

interface FurnitureProps {
  piece: Piece;
  plan: Plan;
  mode: DragMode;
  bodyRef: BodyRef;
}

function Furniture({ piece, plan, mode, bodyRef }: FurnitureProps): ReactElement {
  const { name, Model, plane = 'xz' } = CATALOGUE[piece.kind];

  // A piece fresh from the catalogue goes to the nearest spot where it fits.
  useEffect(() => {
    if (piece.landing) plan.land(piece, findFreePosition(bodyRef.current!, { plane }));
  });

  // The collider is the model itself, so chairs tuck under the table, and a wider table is a wider obstacle.
  // A gesture ends in one commit, whose pose comes back as the body's props: that is all that undo needs.
  return (
    <Draggable
      mode={mode}
      plane={plane}
      snap={0.04}
      turnStep={Math.PI / 12}
      autoFocus={piece.landing}
      onFocus={() => plan.select(piece.id)}
      onCommit={(pose) => plan.change(piece.id, { pose })}
    >
      <Body bodyRef={bodyRef} name={name} type="kinematic" {...piece.pose}>
        <Feedback>
          <Model width={piece.width} />
        </Feedback>
        {piece.kind === 'cabinet' && <DoorSwing />}
      </Body>
    </Draggable>
  );
}

/** Six unseen planes, solid without end behind, so that no free spot lies outside the room. */
function Walls(): ReactElement {
  const { width, depth, height } = ROOM;
  const quarter = Math.PI / 2;
  return (
    <group visible={false}>
      <Plane infinite name="The floor" rotation={[-quarter, 0, 0]} />
      <Plane infinite name="The ceiling" position={[0, height, 0]} rotation={[quarter, 0, 0]} />
      {[depth, width, depth, width].map((span, side) => (
        <group key={side} rotation-y={side * quarter}>
          <Plane infinite name="The wall" position={[0, 0, -span / 2]} />
        </group>
      ))}
    </group>
  );
}
