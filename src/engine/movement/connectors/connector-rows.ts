/** Connectors in world space. A repeat stays one row, so that a thousand holes cost about as much as one. */
import { Quat } from '../../math/quat.js';
import { Vec3 } from '../../math/vec3.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import { worldOf } from '../../world/bodies/body.js';
import type { ConnectorSettings } from '../../world/bodies/connector-settings.js';
import type { BodyHandle } from '../../world/handles.js';

/** Between two repeats, each connector is paired with this many to either side at most, however long the reach. */
const MOST_NEIGHBOURS = 16;

/** A connector and its repeats. One with no `repeat` is a row of one. */
export interface Row {
  readonly body: RigidBody;
  readonly connector: ConnectorSettings;
  readonly start: Vec3;
  readonly step: Vec3;
  readonly count: number;
  readonly rotation: Quat;
}

/** A connector of each of two rows. */
export interface Pair {
  readonly own: Row;
  readonly ownIndex: number;
  readonly other: Row;
  readonly otherIndex: number;
  readonly distance: number;
}

/** The row after a turn about the origin and then a shift. */
export function moveRow(row: Row, turn: Quat, shift: Vec3): Row {
  return {
    ...row,
    start: turn.rotate(new Vec3().copy(row.start)).add(shift),
    step: turn.rotate(new Vec3().copy(row.step)),
    rotation: new Quat().product(turn, row.rotation),
  };
}

export function rowsOf(body: RigidBody): Row[] {
  const { connectors } = (body as BodyHandle).settings;
  if (connectors.length === 0 || body.removed) return [];
  const position = body.getPosition(new Vec3());
  const rotation = body.getQuaternion(new Quat());
  return connectors.map((connector) => {
    const { repeat, quaternion } = connector;
    return {
      body,
      connector,
      start: rotation.rotate(new Vec3().copy(connector.position)).add(position),
      step: repeat ? rotation.rotate(new Vec3().copy(repeat.step)) : new Vec3(),
      count: repeat?.count ?? 1,
      rotation: new Quat().product(rotation, new Quat().copy(quaternion)),
    };
  });
}

/** Those of every other body, oldest first. A connector may lie outside its collider, so the broadphase is no help. */
export function rowsOutside(bodies: readonly RigidBody[]): Row[] {
  return worldOf(bodies[0]).allBodies.list.flatMap((body) => (bodies.includes(body) ? [] : rowsOf(body)));
}

export function pointOf({ start, step }: Row, index: number, out: Vec3): Vec3 {
  return out.copy(start).addScaled(step, index);
}

export function fitEachOther({ connector: a }: Row, { connector: b }: Row): boolean {
  return a.fits.includes(b.type) && b.fits.includes(a.type);
}

const offset = new Vec3();
const point = new Vec3();

/** The first and last index of the row's connectors that are within `reach` of a point. */
function indicesNear(row: Row, centre: Vec3, reach: number, most = Infinity): [number, number] {
  const pitchSquared = row.step.lengthSquared();
  offset.difference(centre, row.start);
  const along = pitchSquared > 0 ? offset.dot(row.step) / pitchSquared : 0;
  const spare = reach * reach - offset.addScaled(row.step, -along).lengthSquared();
  if (spare < 0) return [0, -1];
  const half = pitchSquared > 0 ? Math.sqrt(spare / pitchSquared) : 0;
  const nearest = Math.max(0, Math.min(row.count - 1, Math.round(along)));
  return [
    Math.max(0, Math.ceil(along - half), nearest - most),
    Math.min(row.count - 1, Math.floor(along + half), nearest + most),
  ];
}

/** The pairs that are within `reach`, whichever way they face. Of a repeat, at most `most` to each side of the nearest. */
export function pairsWithin(own: Row, other: Row, reach: number, most?: number): Pair[] {
  const isOwnShorter = own.count <= other.count;
  const [short, long] = isOwnShorter ? [own, other] : [other, own];
  const halfLength = (long.step.length() * long.count) / 2;
  const [from, to] = indicesNear(short, pointOf(long, (long.count - 1) / 2, point), halfLength + reach);
  most ??= short.count > 1 ? MOST_NEIGHBOURS : Infinity;
  const pairs: Pair[] = [];
  for (let i = from; i <= to; i++) {
    const [first, last] = indicesNear(long, pointOf(short, i, point), reach, most);
    for (let j = first; j <= last; j++) {
      const distance = pointOf(long, j, offset).sub(point).length();
      pairs.push({ own, ownIndex: isOwnShorter ? i : j, other, otherIndex: isOwnShorter ? j : i, distance });
    }
  }
  return pairs;
}

/** About Y, which opposes the Z axes and leaves the Y axes alike. */
const HALF_TURN = new Quat().set(0, 1, 0, 0);

/** The turn in world space that brings one row's connectors into line with another's. */
export function turnIntoLine(own: Row, other: Row): Quat {
  const turn = new Quat().product(other.rotation, HALF_TURN);
  return turn.product(turn, new Quat().copy(own.rotation).invert());
}

export function angleOf(turn: Quat): number {
  return turn.toRotationVector(offset).length();
}
