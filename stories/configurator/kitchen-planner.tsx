import { createRef, useMemo, useRef, useState, type ReactElement } from 'react';
import { Body, type LengthUnit, type RigidBody } from 'react-three-bodies';
import { PhysicsStage } from 'react-three-bodies/storybook';
import { BUILDING, INSIDE } from './kitchen/bodies.js';
import type { Item } from './kitchen/catalogue.js';
import { Decor, STAGE } from './kitchen/decor.js';
import { runsOf } from './kitchen/edits.js';
import { Options } from './kitchen/options.js';
import { Shop } from './kitchen/shop.js';
import { Unit, type UnitRefs } from './kitchen/unit.js';
import { usePlan } from './kitchen/use-plan.js';

export interface KitchenPlannerProps {
  /** What dimensions are written in. */
  unit: LengthUnit;
  /** Where in `localStorage` the plan is kept. With none, it is not kept. */
  storageKey: string;
}

/** The plan is React state, and the world is paused: nothing moves but what the customer moves. */
export function KitchenPlanner({ unit, storageKey }: KitchenPlannerProps): ReactElement {
  const plan = usePlan(storageKey);
  const { items, selected, arrival } = plan;
  const room = useRef<RigidBody>(null);
  const options = useRef<HTMLDivElement>(null);
  const [refs] = useState(() => new Map<number, UnitRefs>());
  const refsOf = ({ id }: Item): UnitRefs =>
    refs.get(id) ?? refs.set(id, { body: createRef(), handle: createRef() }).get(id)!;
  const [movesRuns, setMovesRuns] = useState(false);
  const runs = useMemo(() => runsOf(items), [items]);
  const runOf = (item: Item): Item[] => runs.find((run) => run.includes(item)) ?? [];

  return (
    <Shop plan={plan}>
      <PhysicsStage
        {...STAGE}
        world={{ paused: true }}
        canvas={{ ...STAGE.canvas, onPointerMissed: () => plan.select() }}
      >
        <Decor />
        <Body {...INSIDE} bodyRef={room} />
        {BUILDING.map((part, i) => (
          <Body key={i} {...part} />
        ))}
        {(arrival ? [...items, arrival.item] : items).map((item) => (
          <Unit
            key={item.id}
            {...refsOf(item)}
            item={item}
            plan={plan}
            room={room}
            controls={options}
            run={movesRuns ? runOf(item).map((other) => refsOf(other).body) : []}
            unit={unit}
          />
        ))}
      </PhysicsStage>
      {selected && (
        <Options
          ref={options}
          item={selected}
          plan={plan}
          runLength={runOf(selected).length}
          movesRuns={movesRuns}
          onMovesRuns={setMovesRuns}
        />
      )}
    </Shop>
  );
}
