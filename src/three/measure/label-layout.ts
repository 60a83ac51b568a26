/** Finds each label a place near its line where it covers nothing. All is in CSS pixels. */
import { Box2, Vector2 } from 'three';
import type { ScreenLine } from './screen-line.js';

/** Kept free round a label. */
const MARGIN = 2;
/** A label stands above its line unless that shows by this much at each end, across or down. */
const SHOWN_X = 18;
const SHOWN_Y = 5;
const LIFT = 16;
/** A label that must give way tries this many stretches of its own line, where a move costs it this much less. */
const STRETCHES = 12;
const ALONG_COST = 0.03;

interface Candidate {
  readonly centre: Vector2;
  readonly cost: number;
}

function* candidatesFor(
  line: ScreenLine,
  reach: Vector2,
  room: Box2,
  taken: readonly Box2[],
): Generator<Candidate[]> {
  const { from, to, middle } = line;
  const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const isHidden = width / 2 < reach.x + SHOWN_X && height / 2 < reach.y + SHOWN_Y;
  const lift = isHidden ? height / 2 + LIFT : 0;
  const wanted = new Vector2(middle.x, middle.y - lift).round().clamp(room.min, room.max);
  const rate = (centre: Vector2, weight: number): Candidate => {
    centre.round().clamp(room.min, room.max);
    return { centre, cost: weight * centre.distanceToSquared(wanted) };
  };
  yield [{ centre: wanted, cost: 0 }];

  const along = Array.from({ length: lift ? 0 : STRETCHES - 1 }, (_, i) =>
    rate(from.clone().lerp(to, (i + 1) / STRETCHES), ALONG_COST),
  );
  // The nearest free place is level with the wanted one or against a side of something, in both x and y.
  const [xs, ys] = (['x', 'y'] as const).map((key) => [
    wanted[key],
    ...taken.flatMap(({ min, max }) => [Math.floor(min[key] - reach[key]), Math.ceil(max[key] + reach[key])]),
  ]);
  yield [...along, ...xs.flatMap((x) => ys.map((y) => rate(new Vector2(x, y), 1)))];
}

/** The box that a label of this size gets, clear of those `taken` and within the line's bounds. Null with no room. */
export function placeLabel(line: ScreenLine, size: Vector2, taken: readonly Box2[]): Box2 | null {
  const reach = size.clone().divideScalar(2).addScalar(MARGIN);
  const room = new Box2(
    line.bounds.min.clone().add(reach).ceil(),
    line.bounds.max.clone().sub(reach).floor(),
  );
  if (room.isEmpty()) return null;
  const isFree = ({ x, y }: Vector2): boolean =>
    taken.every(
      ({ min, max }) =>
        x <= min.x - reach.x || x >= max.x + reach.x || y <= min.y - reach.y || y >= max.y + reach.y,
    );
  for (const candidates of candidatesFor(line, reach, room, taken)) {
    let best: Candidate | undefined;
    for (const next of candidates)
      if (next.cost < (best?.cost ?? Infinity) && isFree(next.centre)) best = next;
    if (best) return new Box2().setFromCenterAndSize(best.centre, size);
  }
  return null;
}
