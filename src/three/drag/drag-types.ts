import type { ColorRepresentation } from 'three';
import type { Connection, Overlap, RigidBody, SlidePlane, VectorInput } from '../../engine/index.js';
import type { BodyOrRef } from '../body-or-ref.js';

/** What a dragged body does when it meets another. */
export type DragMode = 'block' | 'highlight' | 'push' | 'hop';

/** A side of a body, in its own frame: −Y, −Z or +Y. */
export type DragSide = 'bottom' | 'back' | 'top';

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

/** Another body that a gesture moved, and where that now stands in its own parent's frame. */
export interface MovedBody extends DragPose {
  /** It went along, or was shoved. */
  body: RigidBody;
}

/** What `onCommit` is given beside the pose. */
export interface DragCommit {
  /** The surface of `on` that it is against, or without `on` what it stands on. Null for none. */
  support: RigidBody | null;
  /** What its connectors are joined to. */
  connections: Connection[];
  /** Each other body that went along or was shoved. Nested bodies are not listed. */
  moved: MovedBody[];
}

/** Something that a gesture could not do. */
export interface DragRefusal {
  /** A `'move'` is refused only for a key: a pointer can see that it is blocked. */
  action: 'move' | 'turn' | 'drop';
  /** What is in the way. Empty if it was `constrain` or `onCommit` that refused, or there is no surface. */
  blockedBy: readonly RigidBody[];
}

/** What `announce` puts into words. */
export interface DragReport {
  /** How the gesture, or one action in it, ended. */
  outcome: 'committed' | 'cancelled' | 'refused';
  /** The body's `label`. */
  label: string;
  /** How far it went, in metres. */
  distance: number;
  /** How far it turned, in radians. */
  angle: number;
  /** What it stopped against, or what refused it. */
  blockedBy: readonly RigidBody[];
  /** What was refused, if anything. */
  action?: DragRefusal['action'];
  /** What `onCommit` was given, if it was called. */
  commit?: DragCommit;
}

/** The `ref` of a `<Draggable>`. */
export interface DraggableHandle {
  /**
   * Brings the body in from outside, as from an HTML catalogue. Given a `pointerdown` event, it follows that pointer.
   * After a plain click, or with no event, it goes to the nearest free place. Ends in `onCommit` or `onCancel`.
   */
  start(event?: PointerEvent | { readonly nativeEvent: PointerEvent }): void;
  /** Cancels the gesture under way, if any. */
  cancel(): void;
  /** Gives it the keyboard. */
  focus(): void;
}

/** The props of `<Draggable>`, but for its children and its ref. */
export interface DragOptions {
  /**
   * `'block'` slides along obstacles. `'hop'` also jumps them once there is room at the pointer. `'highlight'` goes
   * through them, and returns if dropped in one. `'push'` shoves dynamic bodies aside. Default: `'block'`.
   */
  mode?: DragMode;
  /** The world plane that it moves and turns in: `'xz'` for a floor, `'xy'`, `'yz'` or a normal. Default: `'xz'`. */
  plane?: SlidePlane | VectorInput;
  /** Keeps it on a line in this direction, in world space. It wins over `on` and `backTo`. Default: none. */
  axis?: VectorInput;
  /** It follows the pointer over the surfaces of these collision groups, in place of `plane`. Default: none. */
  on?: readonly string[];
  /** The side that it turns to the surfaces of `on`. Default: `'bottom'`. */
  side?: DragSide;
  /** Leaves out the surfaces of `on` that would tip it from upright by more, in radians. Default: no limit. */
  maxTilt?: number;
  /** Near a surface of these collision groups, it turns its back, −Z, to it and goes flush. Default: none. */
  backTo?: readonly string[];
  /** A convex body, such as a sensor that fills the room, which must contain it. Default: none. */
  within?: BodyOrRef;
  /** Returns false for a body that is no obstacle, surface or rider. Default: all count. */
  filter?: (other: RigidBody) => boolean;
  /** Bodies that move and collide as one with it. Default: none. */
  with?: readonly BodyOrRef[];
  /** Whether what rests on it or is connected to it goes along, unless that is fixed. Default: false. */
  carry?: boolean;
  /** The room left to what it runs into or snaps to, in world units. Default: 0. */
  gap?: number;
  /** Rounds its position to multiples of this, in its parent's frame like the pose. Default: 0, no grid. */
  grid?: number;
  /** How near a connector, a slot or a surface must be to draw it in, in world units. Default: 0, no snapping. */
  snap?: number;
  /** Snaps its edges and centre into line with its neighbours', and to equal gaps, and draws the line. Default: false. */
  guides?: boolean;
  /** Changes each proposed pose before obstacles are met, or refuses it with `null`. Default: none. */
  constrain?: (pose: DragPose) => DragPose | null | undefined | void;
  /** Lets the ring and the R key turn it to multiples of this, in radians. Default: 0, no turning. */
  turnStep?: number;
  /** The colour of the ring that shows focus and turns it, or false for none. Default: `'#2f6fed'`. */
  ring?: ColorRepresentation | false;
  /** What a screen reader calls it. Default: the body's `name`. */
  label?: string;
  /** Words what a screen reader is told of each outcome. Default: a sentence in English. */
  announce?: (report: DragReport) => string;
  /** A ref to the HTML that holds the page's controls for it, which then come next in the Tab order. Default: none. */
  controls?: { readonly current: HTMLElement | null };
  /** Takes the keyboard as it mounts, as a piece just added should. Default: false. */
  autoFocus?: boolean;
  /** Ignores all input, and cancels a gesture under way. Default: false. */
  disabled?: boolean;
  /** Called when it takes the keyboard, by a click, a tap or Tab: the moment to select it. */
  onFocus?: () => void;
  /** Called after each move or turn of a gesture. */
  onDrag?: (pose: DragPose, state: DragState) => void;
  /** Called once when a gesture leaves it in a new, valid pose. Return false to send it back. */
  onCommit?: (pose: DragPose, details: DragCommit) => unknown;
  /** Called in place of `onCommit`: on Escape, a lost pointer, an invalid drop, or a drop where it began. */
  onCancel?: () => void;
  /** Called when a turn, a drop or a key's move is refused. What blocks it is also outlined and announced. */
  onRefuse?: (refusal: DragRefusal) => void;
}
