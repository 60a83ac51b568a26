import { Color } from 'three';
import type { RigidBody, Shape } from '../../engine/index.js';
import { Transform } from '../../engine/math/transform.js';
import { Vec3 } from '../../engine/math/vec3.js';
import { isAllSensors, sensorsOf } from '../../engine/shapes/part-options.js';
import { sameValue } from '../same-value.js';
import type { Batch } from './batch.js';
import { readDrawnTransform } from './marks.js';
import type { Painter } from './overlay.js';
import { wireframeOf } from './wireframe.js';
import { worldOf } from '../../engine/world/bodies/body.js';

/** Strong mid-tones, which show on light and dark scenes alike. */
const COLORS = { awake: 0x00b85c, asleep: 0x3b82f6, fixed: 0x7d8794, kinematic: 0xa855f7, sensor: 0xd9a400 };

const color = new Color();
const point = new Vec3();
const transform = new Transform();

function colorOf(body: RigidBody): number {
  if (body.sensor || isAllSensors(body.shape)) return COLORS.sensor;
  if (body.type !== 'dynamic') return COLORS[body.type];
  return body.sleeping ? COLORS.asleep : COLORS.awake;
}

function addWires(lines: Batch, shape: Shape, unit: number, tint: number): void {
  const wires = wireframeOf(shape);
  color.set(tint);
  for (let i = 0; i < wires.length; i += 3)
    lines.add(transform.apply(point, point.load(wires, i).scale(unit)), color);
}

export function addCollider(lines: Batch, body: RigidBody, alpha: number): void {
  if (body.isAnchor || !body.enabled) return;
  const { shape } = body;
  readDrawnTransform(body, alpha, transform);
  addWires(lines, shape, shape.kind === 'halfSpace' ? worldOf(body).unitsPerMeter : 1, colorOf(body));
  const sensors = sensorsOf(shape);
  if (sensors?.hasSolid) for (const part of sensors.parts) addWires(lines, part.shape, 1, COLORS.sensor);
}

export const paintColliders: Painter = (layers, { bodies }, alpha) => {
  for (const body of bodies) if (body.type !== 'fixed') addCollider(layers.lines, body, alpha);

  const fixed = bodies.filter(({ type, enabled }) => type === 'fixed' && enabled);
  const state = fixed.flatMap((body) => [body.shape, body.sensor, body.getPosition(), body.getQuaternion()]);
  if (sameValue(state, layers.fixedState, 2)) return;
  layers.fixedState = state;
  for (const body of fixed) addCollider(layers.fixedLines, body, 1);
  layers.fixedLines.finish();
};
