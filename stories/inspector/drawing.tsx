import { useMemo, useRef, useState, type PointerEvent, type ReactElement } from 'react';
import { differenceOf } from './difference.js';
import { follow, moved, orbited, turned } from './gestures.js';
import { layOut, middleOf, viewOfDifference, viewOfShapes } from './layout.js';
import { Edges, Marks } from './marks.js';
import { Pane, type Orbit } from './pane.js';
import { SatChart } from './sat-chart.js';
import { DifferenceSolid, FlatStage, PaneSpace, SpecimenSolid } from './solids.js';
import type { Specimen } from './specimens.js';
import { COLOURS, dot, ORIGIN, TEXT_COLOURS, type Step } from './step.js';
import type { Trace } from './trace.js';
import { useSize } from './use-size.js';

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

const A_AND_B = (
  <>
    <tspan fill={TEXT_COLOURS.a}>A</tspan> and <tspan fill={TEXT_COLOURS.b}>B</tspan>
  </>
);

/** The two shapes in one pane, and in the other their difference or SAT's axes. */
export function Drawing({ specimens, trace, step, turning, onChange }: DrawingProps): ReactElement {
  const [orbit, setOrbit] = useState<Orbit>({ yaw: -0.2, pitch: 0.45 });
  const grabbed = useRef<Side>(null);
  const { a, b } = specimens;
  const difference = useMemo(
    () => differenceOf({ kind: a.kind, rotation: a.rotation }, { kind: b.kind, rotation: b.rotation }),
    [a.kind, a.rotation, b.kind, b.rotation],
  );

  const [element, setElement] = useState<HTMLElement | null>(null);
  const { width, height } = useSize(element);
  const isSat = step.stage === 'SAT';
  const { first, second, minHeight } = layOut(width, height, isSat);
  const ofShapes = new Pane(first, viewOfShapes(a, b), orbit);
  const view = viewOfDifference(a, b);
  const ofDifference = new Pane(second, view, orbit);
  // `difference` is made round the origin, so it is moved into place by looking at it from elsewhere.
  const centred = new Pane(second, { ...view, focus: view.focus.clone().sub(middleOf(a, b)) }, orbit);

  // Fiber's handlers have run by the time the event bubbles here, so `grabbed` says what is under the pointer.
  const startDrag = ({ nativeEvent, shiftKey, button, isPrimary }: PointerEvent): void => {
    const side = grabbed.current;
    grabbed.current = null;
    if (button !== 0 || !isPrimary) return;
    follow(nativeEvent, (x, y) => {
      if (side) onChange(side, (turning === shiftKey ? moved : turned)(specimens[side], ofShapes, x, y));
      else setOrbit(orbited(orbit, x, y));
    });
  };

  return (
    <div ref={setElement} className="drawing" style={{ minHeight }} onPointerDown={startDrag}>
      <FlatStage>
        <PaneSpace pane={ofShapes}>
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
      <svg role="img" aria-label={step.caption}>
        <Marks marks={step.onShapes} pane={ofShapes} heading={A_AND_B} />
        {isSat ? (
          <SatChart area={second} axes={trace.axes} current={step.axis} answer={trace.answer} />
        ) : (
          <>
            <Edges edges={difference.edges} pane={centred} />
            <Marks
              marks={[...step.onDifference, dot(ORIGIN, COLOURS.answer, 'origin')]}
              pane={ofDifference}
              heading={<tspan fill={TEXT_COLOURS.difference}>A ⊖ B</tspan>}
            />
          </>
        )}
      </svg>
    </div>
  );
}
