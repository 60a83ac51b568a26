import { useEffect, type ReactElement, type RefObject } from 'react';
import {
  Body,
  Clearance,
  Draggable,
  type DraggableHandle,
  type DraggableProps,
  type LengthUnit,
  type RigidBody,
} from 'react-three-bodies';
import { Feedback } from '../parts.js';
import { describeRefusal } from '../refusals.js';
import { partsOf, tagOf } from './bodies.js';
import { CATALOGUE, nameOf, type Item, type Product } from './catalogue.js';
import { RAIL, WALKWAY } from './layout.js';
import { Model } from './models.js';
import type { Plan } from './use-plan.js';
import { Zone } from './zone.js';

/** How each sort of product moves. */
const MOVES: Record<Product['mount'], DraggableProps> = {
  floor: { backTo: ['wall'], carry: true, snap: 0.08, guides: true, turnStep: Math.PI / 4 },
  wall: {
    on: ['rail'],
    side: 'back',
    maxTilt: 0.1,
    snap: 0.08,
    guides: true,
    constrain: ({ position: [x, , z], quaternion }) => ({ position: [x, RAIL, z], quaternion }),
  },
  worktop: { on: ['worktop'], maxTilt: 0.1 },
};

export interface UnitRefs {
  body: RefObject<RigidBody | null>;
  handle: RefObject<DraggableHandle | null>;
}

interface UnitProps extends UnitRefs {
  item: Item;
  plan: Plan;
  /** The units that go along with it. */
  run: UnitRefs['body'][];
  room: UnitRefs['body'];
  /** The selected item's controls, which Tab goes to next. */
  controls: RefObject<HTMLElement | null>;
  unit: LengthUnit;
}

export function Unit({ item, plan, body, handle, run, room, controls, unit }: UnitProps): ReactElement {
  const { mount, name } = CATALOGUE[item.kind];
  const [solid, ...zones] = partsOf(item);
  const arrival = plan.arrival?.item === item ? plan.arrival : undefined;
  const isSelected = plan.selected === item || !!arrival;
  useEffect(() => arrival && handle.current!.start(arrival.press), [arrival, handle]);

  // A gesture ends in one commit, whose poses come back as props: that is all that undo needs.
  const commit: DraggableProps['onCommit'] = (pose, { moved }) => {
    const poses = new Map(moved.map(({ body, ...pose }) => [tagOf(body).item!.id, pose])).set(item.id, pose);
    const items = arrival ? [...plan.items, item] : plan.items;
    plan.change(items.map((each) => ({ ...each, ...poses.get(each.id) })));
    plan.endArrival();
  };

  return (
    <>
      <Draggable
        {...MOVES[mount]}
        ref={handle}
        mode="hop"
        within={room}
        with={run}
        controls={controls}
        onFocus={() => plan.select(item.id)}
        onCommit={commit}
        onCancel={arrival && plan.endArrival}
        onRefuse={(refusal) => {
          if (!arrival) plan.tell(describeRefusal(nameOf(item), refusal));
          else if (refusal.blockedBy.length === 0) plan.tell(`The ${name.toLowerCase()} cannot stand there.`);
          else plan.tell(`There is no room for the ${name.toLowerCase()} there.`);
        }}
      >
        <Body {...solid} bodyRef={body} position={item.position} quaternion={item.quaternion}>
          <Feedback>
            <Model item={item} />
          </Feedback>
          {zones.map((zone) => (
            <Zone key={zone.userData!.zone} part={zone} isShown={isSelected} />
          ))}
        </Body>
      </Draggable>
      {isSelected && mount !== 'worktop' && (
        <>
          <Clearance a={body} direction={[-1, 0, 0]} unit={unit} />
          <Clearance a={body} direction={[1, 0, 0]} unit={unit} />
          {mount === 'floor' && (
            <Clearance
              a={body}
              direction={[0, 0, 1]}
              plane="xz"
              collidesWith={['unit', 'wall']}
              min={WALKWAY}
              unit={unit}
            />
          )}
        </>
      )}
    </>
  );
}
