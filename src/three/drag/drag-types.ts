import type { ColorRepresentation } from 'three';
import type { Overlap, RigidBody, SlidePlane } from '../../engine/index.js';

/** What a dragged body does when it meets another. */
export type DragMode = 'block' | 'highlight' | 'push';

/** Where a dragged body stands in its parent's frame: plain data, ready to spread on the body. */
export interface DragPose {
  /** In the parent's units. */
  position: [x: number, y: number, z: number];
  /** Relative to the parent. */
  quaternion: [x: number, y: number, z: number, w: number];
}

/** What `useDragState` returns and `onDrag` is given. */
export interface DragState {
  /** Whether a pointer or a key is moving or turning it. */
  dragging: boolean;
  /** Whether it has the keyboard, after a click, a tap or Tab. */
  focused: boolean;
  /** What keeps it from where it is being dragged or turned. Empty between gestures. */
  blockedBy: readonly RigidBody[];
  /** What it overlaps, deepest first, dragged or not. */
  overlaps: readonly Overlap[];
}

/** The props of `<Draggable>`, but for its children. */
export interface DragOptions {
  /**
   * `'block'` slides along obstacles. `'highlight'` goes through them, and returns if dropped in one. `'push'`
   * shoves dynamic bodies aside and slides along the rest. Default: `'block'`.
   */
  mode?: DragMode;
  /** The world plane that it moves and turns in: `'xz'` for a floor, the others for walls. Default: `'xz'`. */
  plane?: SlidePlane;
  /** The room left to what it runs into or snaps to, in world units. Default: 0. */
  gap?: number;
  /** Rounds its position to multiples of this, in its parent's frame like the pose. Default: 0, no grid. */
  grid?: number;
  /** Closes gaps smaller than this while a pointer drags it, in world units. Default: 0, no snapping. */
  snap?: number;
  /** Lets the ring and the R key turn it to multiples of this, in radians. Default: 0, no turning. */
  turnStep?: number;
  /** The colour of the ring that shows focus and turns it, or false for none. Default: `'#2f6fed'`. */
  ring?: ColorRepresentation | false;
  /** What a screen reader calls it. Default: the body's `name`. */
  label?: string;
  /** Takes the keyboard as it mounts, as a piece just added should. Default: false. */
  autoFocus?: boolean;
  /** Ignores all input, and cancels a gesture under way. Default: false. */
  disabled?: boolean;
  /** Called when it takes the keyboard, by a click, a tap or Tab: the moment to select it. */
  onFocus?: () => void;
  /** Called after each move or turn of a gesture. */
  onDrag?: (pose: DragPose, state: DragState) => void;
  /** Called once when a gesture leaves it in a new, valid pose. Return false to send it back. */
  onCommit?: (pose: DragPose) => unknown;
  /** Called in place of `onCommit`: on Escape, a lost pointer, an invalid drop, or a drop where it began. */
  onCancel?: () => void;
}

/** The props that decide where a gesture takes the body, with their defaults filled in. */
export type DragRules = Required<Pick<DragOptions, 'mode' | 'plane' | 'gap' | 'grid' | 'snap' | 'turnStep'>>;
