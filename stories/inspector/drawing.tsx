import { useMemo, useRef, useState, type PointerEvent, type ReactElement } from 'react';
import { Vector3 } from 'three';
import { differenceOf } from './difference.js';
import { follow, moved, orbited, turned } from './gestures.js';
import { Edges, Marks } from './marks.js';
import { Pane, SHEET, type Orbit } from './pane.js';
import { SatChart } from './sat-chart.js';
import { DifferenceSolid, FlatStage, PaneSpace, SpecimenSolid } from './solids.js';
import type { Specimen } from './specimens.js';
import { COLOURS, dot, ORIGIN, type Step } from './step.js';
import type { Trace } from './trace.js';

export type Side = 'a' | 'b';
export const SIDES: Side[] = ['a', 'b'];

interface DrawingProps {
  specimens: Record<Side, Specimen>;
  trace: Trace;
  step: Step;
  /** Whether a drag turns a shape. Shift does the other thing. */
  turning: boolean;
  onChange(side: Side, specimen: Specimen): void;
}

/** The right pane looks at the middle of A ⊖ B, but keeps the origin within this many world units. */
const ORIGIN_LEASH = 1.7;
const VIEW_BOX = [-SHEET.width / 2, -SHEET.height / 2, SHEET.width, SHEET.height].join(' ');

/** The two shapes on the left, and on the right their difference or SAT's axes. */
export function Drawing({ specimens, trace, step, turning, onChange }: DrawingProps): ReactElement {
  const [orbit, setOrbit] = useState<Orbit>({ yaw: -0.2, pitch: 0.45 });
  const grabbed = useRef<Side>(null);
  const { a, b } = specimens;
  const difference = useMemo(
    () => differenceOf({ kind: a.kind, rotation: a.rotation }, { kind: b.kind, rotation: b.rotation }),
    [a.kind, a.rotation, b.kind, b.rotation],
  );

  const middle = new Vector3(...a.position).sub(new Vector3(...b.position));
  const left = new Pane(-205, 105, ORIGIN, orbit);
  const right = new Pane(190, 86, middle.clone().clampLength(0, ORIGIN_LEASH), orbit);
  const centred = new Pane(right.x, right.scale, right.focus.clone().sub(middle), orbit);
  const isSat = step.stage === 'SAT';

  // Fiber's handlers have run by the time the event bubbles here, so `grabbed` says what is under the pointer.
  const startDrag = ({ nativeEvent, currentTarget, shiftKey }: PointerEvent): void => {
    const side = grabbed.current;
    grabbed.current = null;
    const zoom = Math.min(currentTarget.clientWidth / SHEET.width, currentTarget.clientHeight / SHEET.height);
    follow(nativeEvent, (x, y) => {
      if (!side) setOrbit(orbited(orbit, x, y));
      else if (turning !== shiftKey) onChange(side, turned(specimens[side], left, x, y));
      else onChange(side, moved(specimens[side], left, x / zoom, y / zoom));
    });
  };

  return (
    <div className="drawing" onPointerDown={startDrag}>
      <FlatStage>
        <PaneSpace pane={left}>
          {SIDES.map((side) => (
            <SpecimenSolid
              key={side}
              specimen={specimens[side]}
              colour={COLOURS[side]}
              onPointerDown={() => void (grabbed.current ??= side)}
            />
          ))}
        </PaneSpace>
        {!isSat && (
          <PaneSpace pane={centred}>
            {difference.surfaces.map((surface, i) => (
              <DifferenceSolid key={i} surface={surface} opacity={step.stage === 'Difference' ? 0.4 : 0.2} />
            ))}
          </PaneSpace>
        )}
      </FlatStage>
      <svg viewBox={VIEW_BOX} role="img" aria-label={step.caption}>
        <text className="heading" x={-384} y={-168}>
          <tspan fill={COLOURS.a}>A</tspan> and <tspan fill={COLOURS.b}>B</tspan>
        </text>
        <text className="hint" x={-384} y={180}>
          Drag a shape to {turning ? 'turn' : 'move'} it, or the background to look around.
        </text>
        <Marks marks={step.onShapes} pane={left} />
        {isSat ? (
          <SatChart axes={trace.axes} current={step.axis} answer={trace.answer} />
        ) : (
          <>
            <text className="heading" x={16} y={-168} fill={COLOURS.difference}>
              A ⊖ B
            </text>
            <Edges edges={difference.edges} pane={centred} />
            <Marks marks={[...step.onDifference, dot(ORIGIN, COLOURS.answer, 'origin')]} pane={right} />
          </>
        )}
      </svg>
    </div>
  );
}
