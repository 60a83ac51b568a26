import { useMemo, useState, type ReactElement } from 'react';
import { Drawing, SIDES, type Side } from './drawing.js';
import './inspector.css';
import { KINDS, place, readSpecimen, type Kind, type Specimen } from './specimens.js';
import { STAGES, TEXT_COLOURS, type Stage, type Step } from './step.js';
import { trace } from './trace.js';

/** A step by its place in its stage, which stays meaningful while the shapes move. */
export interface Bookmark {
  stage: Stage;
  /** From 0. Any other number means the nearest step before it, or the first. */
  step: number;
}

export type InspectorProps = Record<Side, Specimen> & Bookmark;

/** Tells why a stage's button can be disabled. */
const ONLY_FOR: Partial<Record<Stage, string>> = {
  EPA: 'Only where GJK finds an overlap',
  SAT: 'Only for two boxes',
};

/** A stage that this pair does not reach gives way to the answer. */
function find(steps: Step[], { stage, step }: Bookmark): Step {
  const inStage = steps.filter((candidate) => candidate.stage === stage);
  if (inStage.length === 0) return find(steps, { stage: 'Contact', step: 0 });
  return inStage.filter((_, i) => i <= step).at(-1) ?? inStage[0];
}

export function Inspector({ a, b, ...start }: InspectorProps): ReactElement {
  const [specimens, setSpecimens] = useState({ a: readSpecimen('a', a), b: readSpecimen('b', b) });
  const [bookmark, setBookmark] = useState<Bookmark>(start);
  const [turning, setTurning] = useState(false);
  const traced = useMemo(() => trace(place(specimens.a), place(specimens.b)), [specimens]);
  const { steps } = traced;
  const step = find(steps, bookmark);
  const index = steps.indexOf(step);

  const change = (side: Side, specimen: Specimen): void =>
    setSpecimens((old) => ({ ...old, [side]: specimen }));
  const goTo = (next: number): void => {
    const { stage } = steps[next];
    setBookmark({ stage, step: next - steps.findIndex((candidate) => candidate.stage === stage) });
  };

  return (
    <div className="inspector">
      <header>
        {SIDES.map((side) => (
          <label key={side} style={{ color: TEXT_COLOURS[side] }}>
            {side.toUpperCase()}
            <select
              className="button"
              value={specimens[side].kind}
              onChange={(event) => change(side, { ...specimens[side], kind: event.target.value as Kind })}
            >
              {Object.keys(KINDS).map((kind) => (
                <option key={kind}>{kind}</option>
              ))}
            </select>
          </label>
        ))}
        <button
          className="button"
          aria-pressed={turning}
          title="Or hold Shift"
          onClick={() => setTurning(!turning)}
        >
          Turn
        </button>
        <nav aria-label="Stages">
          {STAGES.map((stage) => (
            <button
              key={stage}
              className="button"
              aria-pressed={stage === step.stage}
              disabled={!steps.some((candidate) => candidate.stage === stage)}
              title={ONLY_FOR[stage]}
              onClick={() => setBookmark({ stage, step: 0 })}
            >
              {stage}
            </button>
          ))}
        </nav>
      </header>
      <Drawing specimens={specimens} trace={traced} step={step} turning={turning} onChange={change} />
      <p className="gestures">
        Drag a shape to {turning ? 'turn' : 'move'} it, or the background to look around.
      </p>
      <footer>
        <p role="status">{step.caption}</p>
        <button className="button" disabled={index === 0} onClick={() => goTo(index - 1)}>
          Back
        </button>
        <button className="button" disabled={index === steps.length - 1} onClick={() => goTo(index + 1)}>
          Next
        </button>
        <input
          type="range"
          aria-label="Step"
          max={steps.length - 1}
          value={index}
          onChange={(event) => goTo(event.target.valueAsNumber)}
        />
        <span>
          {index + 1} of {steps.length}
        </span>
      </footer>
    </div>
  );
}
