import { supportDistance } from '../../collision/distance/part-distance.js';
import { ShapeCursor } from '../../collision/distance/shape-cursor.js';
import { wayFromTriangle } from '../../collision/mesh/nearest-point.js';
import { Separation } from '../../collision/separation.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { hasTriangles } from '../../shapes/mesh/read-triangles.js';
import type { Shape } from '../../shapes/shape.js';
import type { BodyHandle } from '../../world/handles.js';
import type { Figure } from './figure.js';

/** Of the things that squeeze a character, it lets the first of these into itself first. */
export const enum Firmness {
  Dynamic,
  Kinematic,
  Ground,
  Fixed,
}

// As shares of the distance within which surfaces touch.
const NOISE = 1e-6;
const PRECISION = 0.01;
const MAX_MEASURES = 24;

const measured = new Separation();
const place = new Vec3();
const corner = new Vec3();
const lowest = new Vec3();
const way = new Vec3();

/**
 * One convex piece near a character: a shape, a part or a triangle. It remembers the last plane found between the two.
 * The distance is convex in the character's offset, so that plane bounds it everywhere, and most casts need no other.
 */
export class Piece {
  body!: BodyHandle;
  firmness = Firmness.Fixed;
  /** Where the character starts as this piece sees it: a piece that has moved has taken that place along. */
  readonly shift = new Vec3();
  /** Towards the character, which at the offset x is at least `gap` + `normal` · x away. */
  readonly normal = new Vec3();
  gap = 0;
  /** On the piece, in that plane. */
  readonly point = new Vec3();
  /** What `cast` found: the share of the way at which the character comes too near. It is negative in an overlap. */
  time = 0;
  /** Set for a piece that the move in hand has given up keeping out of. */
  isExcused = false;
  /** Whether it is a triangle of a closed mesh, with the character more behind it than in front. */
  isFromInside = false;

  private shape!: Shape;
  private item = 0;
  private readonly transform = new Transform();
  private readonly cursor = new ShapeCursor();
  private isOpen = false;

  constructor(private readonly figure: Figure) {}

  /** Takes the piece that a search has reached. A triangle starts with its own plane. */
  load(found: ShapeCursor): void {
    const { normal } = this;
    this.shape = found.shape;
    this.item = found.item;
    this.transform.copy(found.transform);
    this.isOpen = this.isExcused = this.isFromInside = false;
    this.gap = -Infinity;
    if (!found.isTriangle) return void normal.set(0, 0, 0);
    const { cursor } = this.figure;
    const height = normal.copy(found.normal).dot(place.load(found.corners, 0));
    cursor.span(normal);
    const isBehind = height - cursor.high > cursor.low - height;
    this.gap = isBehind ? height - cursor.high : cursor.low - height;
    this.isFromInside = isBehind && found.closed;
    if (isBehind) normal.negate();
  }

  /** The height of its lowest point along a unit axis. */
  lowest(axis: Vec3): number {
    this.open().span(axis);
    return this.cursor.low;
  }

  /**
   * Whether the character comes nearer than `least` on a straight way, before the share `limit` of it. If it starts
   * nearer, it may stay so, unless it `mustLeave`. Newton's method: each plane says where to measure the next.
   */
  cast(from: Vec3, to: Vec3, least: number, limit: number, mustLeave: boolean): boolean {
    const { normal } = this;
    const { touch } = this.figure.sim.settings;
    for (let count = 0, last = -1; ; count++) {
      const start = this.gap + normal.dot(from);
      const end = this.gap + normal.dot(to);
      if (end >= least && (start >= least || count > 0)) return false;
      const closing = start - end;
      const isClosing = closing > NOISE * touch;
      this.time = isClosing ? (start - least) / closing : -1;
      if (count > 0 && !isClosing) return mustLeave;
      if (this.time >= limit) return false;
      const time = Math.max(this.time, 0);
      if (count === MAX_MEASURES || (count > 0 && (time - last) * closing < PRECISION * touch)) return true;
      this.measure(place.difference(to, from).scale(time).add(from));
      last = time;
    }
  }

  private measure(offset: Vec3): void {
    if (this.measureFromCorner(offset)) return;
    supportDistance(this.figure.cursor, this.open(), offset, measured);
    this.gap = measured.distance - this.normal.copy(measured.normal).negate().dot(offset);
    this.point.copy(measured.pointB);
  }

  /**
   * For speed: a triangle is mostly nearest to one corner of a rounded shape's core, such as the centre of a capsule's
   * foot, and then GJK is not needed. Returns whether that is so.
   */
  private measureFromCorner(offset: Vec3): boolean {
    const { shape, transform, figure } = this;
    if (!hasTriangles(shape) || figure.skin > 0) return false;
    const { convexRadius } = figure.shape;
    const noise = NOISE * figure.sim.settings.touch;
    figure.cursor.farthest(this.normal, -1, corner).addScaled(this.normal, convexRadius).add(offset);
    wayFromTriangle(shape, this.item, transform.applyInverse(way, corner), way);
    const distance = transform.rotate(way, way).length();
    if (distance < convexRadius / 2) return false;
    const low = figure.cursor.farthest(way.scale(1 / distance), -1, lowest).dot(way);
    if (low + way.dot(offset) + convexRadius < way.dot(corner) - noise) return false;
    this.point.copy(corner).addScaled(way, -distance);
    this.gap = distance - convexRadius - this.normal.copy(way).dot(offset);
    return true;
  }

  private open(): ShapeCursor {
    const { cursor } = this;
    if (this.isOpen) return cursor;
    cursor.open(this.shape, this.transform);
    cursor.loadTriangle(this.item);
    this.isOpen = true;
    return cursor;
  }
}
