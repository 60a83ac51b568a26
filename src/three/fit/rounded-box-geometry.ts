import { BoxGeometry, BufferGeometry, Vector3 } from 'three';
import { MAX_SMOOTHNESS } from './primitive-collider.js';

/** For each pair of a `BoxGeometry`'s faces, the axes along which u and v run. */
const UV_AXES = [
  [2, 1],
  [0, 2],
  [0, 1],
];

/** A box with round edges, with `BoxGeometry`'s groups and UVs. Each face bends half of an edge, in `smoothness` strips. */
export class RoundedBoxGeometry extends BufferGeometry {
  constructor(width = 1, height = 1, depth = 1, radius = 0, smoothness = 1) {
    super();
    const size = [width, height, depth];
    const rounding = Math.min(radius, width / 2, height / 2, depth / 2);
    const strips = Math.min(Math.round(smoothness > 1 ? smoothness : 1), MAX_SMOOTHNESS);
    const side = 2 * strips + 1;
    // Its vertices are a unit apart, at ±0.5, ±1.5 and so on, so each tells its strip.
    this.copy(new BoxGeometry(side, side, side, side, side, side));
    const { position, normal, uv } = this.attributes;
    const bend = (at: number): number => (at - Math.sign(at) / 2) / strips;
    const inCore = (at: number, axis: number): number => Math.sign(at) * (size[axis] / 2 - rounding);
    const outwards = new Vector3();
    for (let i = 0; i < position.count; i++) {
      const grid = [position.getX(i), position.getY(i), position.getZ(i)];
      outwards.fromArray(grid.map((at) => Math.tan((bend(at) * Math.PI) / 4))).normalize();
      outwards.toArray(normal.array, 3 * i);
      grid.forEach((at, axis) =>
        position.setComponent(i, axis, inCore(at, axis) + rounding * outwards.getComponent(axis)),
      );
      UV_AXES[Math.floor((3 * i) / position.count)].forEach((axis, component) => {
        const at = (uv.getComponent(i, component) - 0.5) * side;
        uv.setComponent(i, component, 0.5 + (inCore(at, axis) + rounding * bend(at)) / size[axis]);
      });
    }
  }
}
