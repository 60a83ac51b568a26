/**
 * Straight moves among a character's surroundings. Each casts to its target, takes the plane that it hits first, aims at
 * the nearest place that all planes so far allow, and casts again. Only a way that was found clear is ever taken.
 */
import { Vec3 } from '../../math/vec3.js';
import { isSolidSide } from '../../world/contacts/one-way.js';
import type { Footing } from './character-state.js';
import type { Figure } from './figure.js';
import { Firmness, type Piece } from './piece.js';
import { Planes } from './planes.js';
import { Surroundings } from './surroundings.js';
import { standsOn } from './treads.js';

export const enum Move {
  /** As `Walk`, but it also leaves overlaps and gives way to what has moved. It comes first, and starts at no offset. */
  Carry,
  /** Goes up level ground at full speed, and takes what is steep for a wall. */
  Walk,
  /** Slides along whatever it meets. */
  Free,
}

const MAX_CASTS = 12;
/** In slops: a dynamic body that is no deeper in the character than this is left to the solver. */
const DYNAMIC_DEPTH = 2;
/** A narrowing gap squeezes it out by no more than this many times the squeeze, and its own radius. */
const MAX_SQUIRT = 4;
/** As a share of the distance within which surfaces touch. */
const NOISE = 1e-7;

const target = new Vec3();
const end = new Vec3();
const way = new Vec3();
const wall = new Vec3();

export class Slider {
  readonly surroundings: Surroundings;
  /** Those of the last move. */
  readonly planes = new Planes();
  /** The height of the lowest thing that it has walked into since this was set, but no lower than `head`. */
  lintel = 0;
  head = 0;

  constructor(private readonly figure: Figure) {
    this.surroundings = new Surroundings(figure);
  }

  /** Moves `offset` as near to `offset` + `travel` as it gets. */
  slide(offset: Vec3, travel: Vec3, move: Move): void {
    const { figure, planes } = this;
    const { up } = figure;
    this.aim(offset, travel);
    for (let casts = 1; ; casts++) {
      const piece = this.firstHit(offset, move === Move.Carry);
      if (!piece) return void offset.copy(end);
      if (casts === MAX_CASTS) return move === Move.Carry ? undefined : this.stopAt(piece, offset, offset);
      const { normal, firmness } = piece;
      const plane = this.addPlane(piece, offset, move === Move.Carry);
      const slope = move === Move.Free ? 0 : normal.dot(up);
      if (slope >= figure.settings.level)
        target.addScaled(up, Math.max(0, plane - normal.dot(target)) / slope);
      else if (slope > 0) {
        this.stopAt(piece, move === Move.Carry ? piece.shift : offset, way);
        const width = figure.flatten(wall.copy(normal)).length();
        planes.add(wall.scale(1 / width), (plane - slope * way.dot(up)) / width, firmness);
      }
      if (this.lintel > this.head && piece.lowest(up) > this.head)
        this.lintel = Math.min(this.lintel, piece.lowest(up));
      this.solve(offset);
    }
  }

  /** Lowers `offset` by up to `depth`, sliding down what is steep. Returns whether it has landed, as `ground` then says. */
  descend(offset: Vec3, depth: number, ground: Footing): boolean {
    const { figure } = this;
    const { up } = figure;
    let isWedged = false;
    this.aim(offset, way.copy(up).scale(-depth));
    for (let casts = 1; ; casts++) {
      const piece = this.firstHit(offset, false);
      if (!piece) {
        offset.copy(end);
        return isWedged;
      }
      this.stopAt(piece, offset, way);
      const hasLanded = standsOn(figure, piece, way, ground);
      if (hasLanded || casts === MAX_CASTS) {
        offset.copy(way);
        return hasLanded || isWedged;
      }
      this.addPlane(piece, offset, false);
      this.solve(offset);
      // Steep sides that hold it up between them, as a ditch's do, are ground together.
      const held = wall.difference(end, target).length();
      if (held === 0 || !figure.isLevel(wall.scale(1 / held))) continue;
      isWedged = true;
      ground.body = piece.body;
      ground.point.copy(piece.point);
      ground.normal.copy(wall);
      ground.height = 0;
      target.addScaled(up, held / wall.dot(up));
      this.solve(offset);
    }
  }

  private aim(offset: Vec3, travel: Vec3): void {
    const { planes, surroundings } = this;
    end.copy(target.copy(offset).add(travel));
    planes.count = 0;
    planes.noise = NOISE * this.figure.sim.settings.touch;
    for (let i = 0; i < surroundings.count; i++) surroundings.pieces[i].isExcused = false;
  }

  private firstHit(offset: Vec3, isCarry: boolean): Piece | null {
    const { surroundings, figure } = this;
    const { slop } = figure.sim.settings;
    let first: Piece | null = null;
    surroundings.cover(end);
    for (let i = 0; i < surroundings.count; i++) {
      const piece = surroundings.pieces[i];
      if (piece.isExcused) continue;
      const from = isCarry ? piece.shift : offset;
      const least = isCarry && piece.firmness === Firmness.Dynamic ? -DYNAMIC_DEPTH * slop : figure.least;
      if (!piece.cast(from, end, least, first ? Math.max(first.time, 0) : 1, isCarry)) continue;
      if ((!first || piece.time < first.time) && this.isSolid(piece, from)) first = piece;
    }
    return first;
  }

  /** A one-way body stops only what arrives from its solid side, and not what is on its way through. */
  private isSolid({ body, normal, gap, isFromInside }: Piece, from: Vec3): boolean {
    const { sim } = this.figure;
    if (!body.settings.oneWay) return true;
    return !isFromInside && gap + normal.dot(from) > -sim.settings.slop && isSolidSide(sim, body.id, normal);
  }

  /** Finds where on the way to `end` the character rests on a piece that it has hit. */
  private stopAt({ normal, gap }: Piece, from: Vec3, out: Vec3): void {
    const start = normal.dot(from);
    const room = gap + start - this.figure.skin;
    const share = room > 0 ? room / (start - normal.dot(end)) : 0;
    out.copy(from).addScaled(wall.difference(end, from), share);
  }

  /** Returns its offset. */
  private addPlane({ normal, gap, firmness }: Piece, from: Vec3, isCarry: boolean): number {
    const { skin, sim } = this.figure;
    const kept = isCarry && firmness === Firmness.Dynamic ? -sim.settings.slop : skin;
    const offset = isCarry ? kept - gap : Math.min(kept - gap, normal.dot(from));
    this.planes.add(normal, offset, firmness);
    return offset;
  }

  /** Finds `end`. If the planes leave no room, the least firm give way. */
  private solve(from: Vec3): void {
    const { planes, surroundings, figure } = this;
    let squeeze = way.difference(target, from).length();
    for (let i = 0; i < planes.count; i++)
      squeeze = Math.max(squeeze, planes.list[i].offset - planes.list[i].normal.dot(from));
    const most = MAX_SQUIRT * squeeze + figure.radius;
    for (let firmness = Firmness.Dynamic; firmness <= Firmness.Fixed + 1; firmness++) {
      if (planes.project(target, end) && way.difference(end, from).length() <= most) return;
      planes.giveUp(firmness, from);
      for (let i = 0; i < surroundings.count; i++) {
        const piece = surroundings.pieces[i];
        const isIn = firmness < Firmness.Fixed || piece.gap + piece.normal.dot(from) < figure.skin;
        if (piece.firmness === firmness && isIn && this.hasPlaneOf(piece)) piece.isExcused = true;
      }
    }
    end.copy(from);
  }

  private hasPlaneOf({ normal }: Piece): boolean {
    const { list, count } = this.planes;
    for (let i = 0; i < count; i++) if (way.difference(list[i].normal, normal).isZero()) return true;
    return false;
  }
}
