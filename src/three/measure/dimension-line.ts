import { Quaternion, Vector3, type Object3D } from 'three';
import type { SignedDistance } from '../../engine/index.js';
import { pixelSizeAt, type View } from './screen.js';

/** The units that a `<Clearance>` label can show. */
export type LengthUnit = 'mm' | 'cm' | 'm' | 'in';

/** For each unit: how many make a metre, and the decimals that show a millimetre or so. */
export const UNITS = new Map<LengthUnit, [perMeter: number, decimals: number]>([
  ['mm', [1000, 0]],
  ['cm', [100, 1]],
  ['m', [1, 3]],
  ['in', [1 / 0.0254, 2]],
]);

/** In CSS pixels. */
const LINE_RADIUS = 1;
const END_RADIUS = 3.5;
/** A line within this width and height on the screen would be hidden by its label, which then stands above it. */
const HIDDEN_WIDTH = 120;
const HIDDEN_HEIGHT = 32;
const LABEL_LIFT = 16;

export function formatLength(meters: number, unit: LengthUnit): string {
  const [perMeter, decimals] = UNITS.get(unit)!;
  return `${Number((meters * perMeter).toFixed(decimals))} ${unit}`;
}

/** Stretches a unit cylinder between the ends of a gap and puts a unit sphere on each, as thick at any zoom. */
export function layOutLine([line, ...dots]: Object3D[], gap: SignedDistance, view: View): void {
  const [a, b] = [gap.pointA, gap.pointB].map((end, i) => {
    const point = new Vector3().copy(end);
    const radius = END_RADIUS * pixelSizeAt(point, view);
    dots[i].matrixWorld.makeScale(radius, radius, radius).setPosition(point);
    return point;
  });
  const middle = a.lerp(b, 0.5);
  const radius = LINE_RADIUS * pixelSizeAt(middle, view);
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), new Vector3().copy(gap.normal));
  line.matrixWorld.compose(
    middle,
    turn,
    new Vector3(radius, Math.max(Math.abs(gap.distance), radius), radius),
  );
}

/** Puts an element over the middle of a gap, or hides it if that is behind the camera. */
export function layOutLabel({ style }: HTMLElement, gap: SignedDistance, { camera, size }: View): void {
  const a = new Vector3().copy(gap.pointA);
  const { x, y, z } = a.clone().lerp(gap.pointB, 0.5).project(camera);
  a.project(camera);
  const [width, height] = [Math.abs(a.x - x) * size.width, Math.abs(a.y - y) * size.height];
  const lift = width < HIDDEN_WIDTH && height < HIDDEN_HEIGHT ? height / 2 + LABEL_LIFT : 0;
  const left = Math.round(((1 + x) * size.width) / 2);
  const top = Math.round(((1 - y) * size.height) / 2 - lift);
  style.visibility = Math.abs(z) < 1 ? '' : 'hidden';
  style.transform = `translate(${left}px,${top}px) translate(-50%,-50%)`;
}
