'use client';
import { Canvas, type CanvasProps } from '@react-three/fiber';
import { Suspense, useLayoutEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { NeutralToneMapping } from 'three';
import { readCount } from '../engine/math/input.js';
import { OverlayHostContext } from '../react/debug.js';
import { Debug, World, type DebugProps, type WorldProps } from '../react/index.js';
import type { Recording } from '../three/recording/recording.js';
import { BodyPanel, type Picked } from './body-panel.js';
import { useOverlaySwitches } from './overlay-switches.js';
import { PickBody } from './pick-body.js';
import { Record } from './record.js';
import { ReportSceneDrawn, ReportStepDrawn, type DrawRequest } from './report-drawn.js';
import { Studio, type StageCamera } from './studio.js';
import { TimelineBar } from './timeline-bar.js';
import { OverlayButtons, Switch, Toolbar } from './toolbar.js';
import { useOverride } from './use-override.js';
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
  /** Where the scene is seen from. Default: a view of about 6 m around the origin. */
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

/** A canvas, camera, light and world, with a timeline and overlay switches. It fills its parent. */
export function PhysicsStage(props: PhysicsStageProps): ReactElement {
  const { children, world = {}, debug = false, camera, steps = 600, canvas, sceneKey } = props;
  const { background = '#f1eee8', lights = true, orbit = true, toolbar = true } = props;
  const { atStep, paused = false, unitsPerMeter = 1 } = world || {};
  readCount('steps', steps, 1);

  const root = useRef<StageElement>(null);
  const recording = useRef<Recording>(null);
  /** Whether the recording is in charge only because of the last press. */
  const isByPress = useRef(false);
  const overlay = useOverlaySwitches(debug);
  const [held, hold] = useOverride<Step | undefined>(atStep);
  const [request, setRequest] = useState<DrawRequest>();
  const [restarts, setRestarts] = useState(0);
  const [isInspecting, setInspecting] = useState(true);
  const [isHeldByHand, setHeldByHand] = useState(false);
  const [picked, setPicked] = useState<Picked | null>(null);
  const run = `${sceneKey} ${restarts}`;
  const hasTimeline = world && toolbar && !paused;
  const canPick = hasTimeline && isInspecting && held !== undefined;

  useLayoutEffect(() => {
    root.current!.showStep = (step, switches) =>
      new Promise((onDrawn) => {
        if (step !== 'settled') readCount("step, unless 'settled',", step);
        recording.current?.prepareToShow(step);
        isByPress.current = false;
        hold(step);
        if (switches !== undefined) overlay.show(switches);
        setRequest({ step, onDrawn });
        setHeldByHand(false);
        setPicked(null);
      });
  });

  const scrub = (step: number | undefined): void => {
    recording.current?.takeCharge();
    isByPress.current = false;
    hold(step);
    setRequest(undefined);
    setHeldByHand(true);
  };
  const restart = (): void => {
    scrub(held === undefined ? undefined : 0);
    setRestarts(restarts + 1);
  };
  // A play function that clicks at a held step means the scene, and its later steps must follow from that click.
  const onPress = (): void => {
    isByPress.current = held !== undefined && !recording.current?.isInCharge;
    if (isByPress.current) recording.current?.takeCharge();
  };
  // A press that turns the view does not: a control must still replay the held step from its new value.
  const onOrbit = (): void => {
    if (isByPress.current) recording.current?.giveUpCharge();
  };

  return (
    <div ref={root} data-physics-stage style={{ display: 'flex', flexDirection: 'column', height: '100%' }}>
      <div style={{ flex: 1, minHeight: 0, position: 'relative', background }} onPointerDownCapture={onPress}>
        <Canvas
          shadows="percentage"
          gl={{ toneMapping: NeutralToneMapping }}
          frameloop={held === undefined ? 'always' : 'demand'}
          {...canvas}
        >
          <Studio {...camera} unitsPerMeter={unitsPerMeter} lights={lights} orbit={orbit} onOrbit={onOrbit} />
          <Suspense fallback={null} key={run}>
            {world ? (
              <World {...world} atStep={held}>
                {hasTimeline && <Record ref={recording} />}
                <OverlayHostContext value={overlay.host}>{children}</OverlayHostContext>
                <Debug {...overlay.own} />
                {canPick && <PickBody picked={picked} isExclusive={isHeldByHand} onPick={setPicked} />}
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
        {canPick && picked && <BodyPanel {...picked} isExclusive={isHeldByHand} onPick={setPicked} />}
      </div>
      {world && toolbar && (
        <Toolbar>
          {hasTimeline && (
            <TimelineBar
              key={run}
              recording={recording}
              held={held}
              steps={steps}
              onHold={scrub}
              onRestart={restart}
            />
          )}
          <OverlayButtons isOn={overlay.isOn} onToggle={overlay.toggle}>
            {hasTimeline && (
              <Switch
                name="inspect"
                title="While the scene is paused, a click on a body shows its state"
                isOn={isInspecting}
                onToggle={() => setInspecting(!isInspecting)}
              />
            )}
          </OverlayButtons>
        </Toolbar>
      )}
    </div>
  );
}
