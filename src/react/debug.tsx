'use client';
import { useThree } from '@react-three/fiber';
import { createContext, type ReactElement, useContext, useLayoutEffect, useMemo } from 'react';
import { paintColliders } from '../three/overlay/paint-colliders.js';
import { paintContacts } from '../three/overlay/paint-contacts.js';
import { paintBounds, paintPairs, paintTree, paintVelocities } from '../three/overlay/paint-internals.js';
import { paintJoints } from '../three/overlay/paint-joints.js';
import { showStats } from '../three/overlay/stats-panel.js';
import { Overlay } from './overlay.js';
import { useDriver } from './world-context.js';

/** The props of `<Debug>`. */
export interface DebugProps {
  /**
   * A dot at each contact point, red where it is deep, and its normal, longer the harder it pushes.
   * Default: false, or true if no switch is given.
   */
  contacts?: boolean;
  /**
   * Wireframes: green awake, blue asleep, grey fixed, purple kinematic, gold sensors.
   * Default: false, or true if no switch is given.
   */
  colliders?: boolean;
  /** Each body's box in the broadphase. Default: false. */
  bounds?: boolean;
  /** A line between each two bodies whose boxes overlap. Default: false. */
  pairs?: boolean;
  /** The broadphase trees' inner boxes, coloured by depth. Default: false. */
  tree?: boolean;
  /** An arrow to where each body would be in a quarter of a second. Default: false. */
  velocities?: boolean;
  /**
   * Anchors, axes, the bodies that they belong to, and limits: arcs, travels, cones and ropes' lengths.
   * Default: false.
   */
  joints?: boolean;
  /** A panel of counts and timings over the canvas. Default: false. */
  stats?: boolean;
}

/** @internal */
export const OVERLAYS = [
  'contacts',
  'colliders',
  'bounds',
  'pairs',
  'tree',
  'velocities',
  'joints',
  'stats',
] as const;

/** @internal */
export type OverlayName = (typeof OVERLAYS)[number];

/** @internal A toolbar, which shows what the `<Debug>`s below it draw, and can switch that off. */
export interface OverlayHost {
  readonly hidden: readonly OverlayName[];
  /** Returns the function that takes it back. */
  declare(name: OverlayName): () => void;
}

/** @internal */
export const OverlayHostContext = createContext<OverlayHost | null>(null);

/** Whether to draw one overlay. */
function useSwitch(name: OverlayName, isWanted = false): boolean {
  const { declare, hidden } = useContext(OverlayHostContext) ?? {};
  useLayoutEffect(() => (isWanted ? declare?.(name) : undefined), [declare, name, isWanted]);
  return isWanted && !hidden?.includes(name);
}

/** Draws what the engine sees over the scene, in a few draw calls. It never changes the motion. */
export function Debug(props: DebugProps): ReactElement | null {
  const driver = useDriver('<Debug>');
  const canvas = useThree((state) => state.gl.domElement);
  const isBare = Object.values(props).every((value) => value === undefined);
  const contacts = useSwitch('contacts', props.contacts ?? isBare);
  const colliders = useSwitch('colliders', props.colliders ?? isBare);
  const bounds = useSwitch('bounds', props.bounds);
  const pairs = useSwitch('pairs', props.pairs);
  const tree = useSwitch('tree', props.tree);
  const velocities = useSwitch('velocities', props.velocities);
  const joints = useSwitch('joints', props.joints);
  const stats = useSwitch('stats', props.stats);
  const painters = useMemo(
    () =>
      [
        tree && paintTree,
        bounds && paintBounds,
        pairs && paintPairs,
        colliders && paintColliders,
        velocities && paintVelocities,
        contacts && paintContacts,
        joints && paintJoints,
      ].flatMap((painter) => painter || []),
    [contacts, colliders, bounds, pairs, tree, velocities, joints],
  );
  useLayoutEffect(() => {
    if (stats && canvas?.parentElement) return showStats(driver, canvas.parentElement);
  }, [driver, stats, canvas]);
  return painters.length > 0 ? <Overlay painters={painters} /> : null;
}
