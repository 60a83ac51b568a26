import type { StageCamera } from 'react-three-bodies/storybook';
import { Matrix4, Vector3 } from 'three';

type Point = [number, number, number];
/** A box, by two opposite corners. */
type Region = [Point, Point];

/** Half the height and width of the stage's view at a distance of 1, less a border. Any canvas shows this much. */
const UP = 0.9 * Math.tan((35 * Math.PI) / 360);
const ACROSS = 1.4 * UP;

const cornersOf = ([a, b]: Region): Vector3[] =>
  [a[0], b[0]].flatMap((x) => [a[1], b[1]].flatMap((y) => [a[2], b[2]].map((z) => new Vector3(x, y, z))));

/** The nearest camera that looks from the direction `from` and sees all of the regions. */
export function viewOf(from: Point, ...regions: Region[]): StageCamera {
  const toWorld = new Matrix4().lookAt(new Vector3(...from), new Vector3(), new Vector3(0, 1, 0));
  const toView = toWorld.clone().invert();
  const points = regions.flatMap(cornersOf).map((point) => point.applyMatrix4(toView));
  /** Closes two opposite sides of the frustum in on the points, and gives the place where those sides meet. */
  const fit = (axis: 'x' | 'y', slope: number) => {
    const [high, low] = [1, -1].map((side) => Math.max(...points.map((p) => side * p[axis] + slope * p.z)));
    return { middle: (high - low) / 2, back: (high + low) / (2 * slope) };
  };
  const [x, y] = [fit('x', ACROSS), fit('y', UP)];
  const depth = points.reduce((sum, { z }) => sum + z, 0) / points.length;
  return {
    position: new Vector3(x.middle, y.middle, Math.max(x.back, y.back)).applyMatrix4(toWorld),
    target: new Vector3(x.middle, y.middle, depth).applyMatrix4(toWorld),
  };
}
