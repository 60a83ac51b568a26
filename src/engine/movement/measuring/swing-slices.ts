/**
 * A swing is cut into slices, and each slice of each convex piece is the hull of its corners' arcs. An arc is drawn
 * as tangents, so it lies inside them, and a slice starts and ends exactly where the piece does. That keeps a door's
 * zone out of the cabinet behind it.
 */
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { headingAt } from './convex-covers.js';

/** Tangents touch an arc at these fixed bearings, 1.5° apart, and stand off it by less than 0.01% of its radius. */
const BEARINGS = 240;
/** As a share of the swing's radius: how much of a hollow in the sweep a slice's hull may fill. */
const FILL = 0.009;

/** A frame at the hinge, with z along its axis. For a hinge along one of the shape's axes, so are x and y. */
export function hingeFrame(anchor: Vec3, axis: Vec3): Transform {
  const x = new Vec3().perpendicular(axis);
  const y = new Vec3().cross(axis, x);
  const frame = new Transform();
  frame.position.copy(anchor);
  [frame.xx, frame.yx, frame.zx] = [x.x, x.y, x.z];
  [frame.xy, frame.yy, frame.zy] = [y.x, y.y, y.z];
  [frame.xz, frame.yz, frame.zz] = [axis.x, axis.y, axis.z];
  return frame;
}

const radiusOf = ({ x, y }: Vec3): number => Math.sqrt(x * x + y * y);
const mostOf = (points: readonly Vec3[], measure: (point: Vec3) => number): number =>
  points.reduce((most, point) => Math.max(most, measure(point)), -Infinity);

/** A slice of angle h, of a piece w wide and reaching r from the axis, fills up to w h / 4 + r h² / 8. */
function widestSlice(points: readonly Vec3[], fill: number): number {
  const radius = mostOf(points, radiusOf);
  const x = mostOf(points, (point) => point.x) + mostOf(points, (point) => -point.x);
  const y = mostOf(points, (point) => point.y) + mostOf(points, (point) => -point.y);
  const width = Math.sqrt(x * x + y * y);
  return Math.min((8 * fill) / (width + Math.sqrt(width * width + 8 * radius * fill)), Math.PI / 4);
}

/** Adds a corner's arc to each slice. `turns` holds the cosine and sine at which each slice ends. */
function addArc(corner: Vec3, turns: readonly Vec3[], bearings: readonly Vec3[], slices: number[][]): void {
  const radius = radiusOf(corner);
  const first = radius > 0 ? new Vec3().set(corner.x / radius, corner.y / radius, 0) : bearings[0];
  const isBefore = (p: Vec3, q: Vec3): boolean => p.x * q.y > p.y * q.x;
  let next = bearings.findIndex((it, i) => isBefore(first, it) && !isBefore(first, bearings.at(i - 1)!));
  let from = first;
  slices.forEach((slice, i) => {
    const { x: cosine, y: sine } = turns[i];
    const end = new Vec3().set(first.x * cosine - first.y * sine, first.x * sine + first.y * cosine, 0);
    slice.push(radius * from.x, radius * from.y, corner.z, radius * end.x, radius * end.y, corner.z);
    while (from !== end) {
      const to = isBefore(bearings[next % BEARINGS], end) ? bearings[next++ % BEARINGS] : end;
      // Where the tangents at `from` and `to` cross.
      const scale = radius / (1 + from.dot(to));
      slice.push(scale * (from.x + to.x), scale * (from.y + to.y), corner.z);
      from = to;
    }
  });
}

/** The points of each slice as x y z in a row, for pieces that turn about the z axis by an angle above 0. */
export function swingSlices(pieces: readonly Vec3[][], angle: number): number[][] {
  const bearings = Array.from({ length: BEARINGS }, (_, i) => headingAt((2 * Math.PI * i) / BEARINGS));
  const fill = FILL * mostOf(pieces.flat(), radiusOf);
  return pieces.flatMap((corners) => {
    const count = Math.ceil(angle / widestSlice(corners, fill));
    const turns = Array.from({ length: count }, (_, i) => headingAt((angle * (i + 1)) / count));
    const slices = turns.map((): number[] => []);
    for (const corner of corners) addArc(corner, turns, bearings, slices);
    return slices;
  });
}
