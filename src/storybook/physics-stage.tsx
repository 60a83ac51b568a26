'use client';
import { Canvas, type CanvasProps } from '@react-three/fiber';
import { Suspense, useLayoutEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { NeutralToneMapping } from 'three';
import type { PhysicsWorld } from '../engine/index.js';
import { readCount } from '../engine/math/input.js';
import { Debug, World, type DebugProps, type WorldProps } from '../react/index.js';
import { switchesOf } from './overlay-switches.js';
import { ReportSceneDrawn, ReportStepDrawn, type DrawRequest } from './report-drawn.js';
import { Studio, type StageCamera } from './studio.js';
import { OverlayButtons, Timeline, Toolbar } from './toolbar.js';
import type { StageElement, Step } from './wait-for-step.js';

/** What a `<PhysicsStage>` is made with. */
export interface PhysicsStageProps {
  /** The scene. */
  children?: ReactNode;
  /**
   * The props of its `<World>`: `atStep` is where the timeline starts, and `paused` leaves the timeline out.
   * `false` gives no world and no toolbar. Default: a running world.
   */
  world?: Omit<WorldProps, 'children' | 'debug' | 'ref'> | false;
  /** The overlay to start with; `true` is contacts and colliders. Default: false. */
  debug?: boolean | DebugProps;
  /** Default: a view of about 6 m around the origin. */
  camera?: StageCamera;
  /** The timeline's length, in steps. It grows when the world runs past it. Default: 600. */
  steps?: number;
  /** A CSS background. Default: `'#f1eee8'`. */
  background?: string;
  /** Whether to light the scene, with shadows. Default: true. */
  lights?: boolean;
  /** Whether the pointer orbits the camera. Default: true. */
  orbit?: boolean;
  /** Whether to show the timeline and the overlay switches below the canvas. Default: true. */
  toolbar?: boolean;
  /** Props for fiber's `<Canvas>`, over the stage's own. Default: none. */
  canvas?: Omit<CanvasProps, 'children'>;
  /** A new value starts the scene again from step 0. Default: none. */
  sceneKey?: string | number;
}

/** State that starts from a prop, and goes back to it when the prop's value changes. */
function useOverride<T>(prop: T): [T, (value: T) => void] {
  const key = JSON.stringify(prop);
  const [override, setOverride] = useState<{ key: string; value: T }>();
  if (override && override.key !== key) setOverride(undefined);
  return [override ? override.value : prop, (value) => setOverride({ key, value })];
}

/** A canvas, camera, light and world, with a timeline and overlay switches. It fills its parent. */
export function PhysicsStage(props: PhysicsStageProps): ReactElement {
  const { children, world = {}, debug = false, camera, steps = 600, canvas, sceneKey } = props;
  const { background = '#f1eee8', lights = true, orbit = true, toolbar = true } = props;
  const { atStep, paused = false, unitsPerMeter = 1 } = world || {};
  readCount('steps', steps, 1);

  const root = useRef<StageElement>(null);
  const worldRef = useRef<PhysicsWorld>(null);
  const [held, hold] = useOverride<Step | undefined>(atStep);
  const [switches, setSwitches] = useOverride(switchesOf(debug));
  const [request, setRequest] = useState<DrawRequest>();
  const [restarts, setRestarts] = useState(0);
  const run = `${sceneKey} ${restarts}`;

  useLayoutEffect(() => {
    root.current!.showStep = (step, overlay) =>
      new Promise((onDrawn) => {
        hold(step === 'settled' ? step : readCount("step, unless 'settled',", step));
        if (overlay !== undefined) setSwitches(switchesOf(overlay));
        setRequest({ step, onDrawn });
      });
  });

  const scrub = (step: number | undefined): void => {
    hold(step);
    setRequest(undefined);
  };
  const restart = (): void => {
    scrub(held === undefined ? undefined : 0);
    setRestarts(restarts + 1);
  };

  return (
    <div ref={root} data-physics-stage style={{ display: 'flex', flexDirection: 'column', height: '100%' }}>
      <div style={{ flex: 1, minHeight: 0, background }}>
        <Canvas
          shadows="percentage"
          gl={{ toneMapping: NeutralToneMapping }}
          frameloop={held === undefined ? 'always' : 'demand'}
          {...canvas}
        >
          <Studio {...camera} unitsPerMeter={unitsPerMeter} lights={lights} orbit={orbit} />
          <Suspense fallback={null} key={run}>
            {world ? (
              <World {...world} ref={worldRef} atStep={held}>
                {children}
                <Debug {...switches} />
                <ReportStepDrawn request={request} />
              </World>
            ) : (
              <>
                {children}
                <ReportSceneDrawn request={request} />
              </>
            )}
          </Suspense>
        </Canvas>
      </div>
      {world && toolbar && (
        <Toolbar>
          {!paused && (
            <Timeline
              key={run}
              world={worldRef}
              held={held}
              steps={steps}
              onHold={scrub}
              onRestart={restart}
            />
          )}
          <OverlayButtons
            switches={switches}
            onToggle={(name) => setSwitches({ ...switches, [name]: !switches[name] })}
          />
        </Toolbar>
      )}
    </div>
  );
}
