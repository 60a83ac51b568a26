/** The lines that a `<Draggable>` draws over the scene: its guides, and a box round each body that refuses it. */
import { Color, type InstancedMesh, Matrix4, Quaternion, Vector3 } from 'three';
import type { RigidBody } from '../../engine/index.js';
import { pixelSizeAt, type View } from '../measure/screen.js';
import type { DragController } from './drag-controller.js';
import type { Segment } from './pipeline/guides.js';

export const REFUSED = '#d92d20';
const GUIDE = '#d6249f';
/** In CSS pixels. */
const WIDTH = 2;
export const MOST_SEGMENTS = 120;

function edgesOf(body: RigidBody): Segment[] {
  if (body.removed || body.shape.kind === 'halfSpace') return [];
  const { min, max } = body.shape.bounds;
  const corner = (i: number): Vector3 =>
    new Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z)
      .applyQuaternion(body.getQuaternion())
      .add(body.getPosition());
  const corners = [0, 1, 2, 3, 4, 5, 6, 7];
  return [1, 2, 4].flatMap((bit) =>
    corners.filter((i) => !(i & bit)).map((i): Segment => [corner(i), corner(i | bit)]),
  );
}

/** Stretches the instances of a unit cube, in world space, along the lines. */
export function drawMarks(
  mesh: InstancedMesh,
  { gesture, refusal, binding }: DragController,
  view: View,
): void {
  // Where nothing is in the way, the body itself is marked.
  const marked = !refusal
    ? []
    : refusal.blockedBy.length > 0
      ? refusal.blockedBy
      : [binding?.body ?? []].flat();
  const lines = [
    ...marked.flatMap(edgesOf).map((segment) => ({ segment, color: REFUSED })),
    ...(gesture?.guides ?? []).flatMap(({ segments }) =>
      segments.map((segment) => ({ segment, color: GUIDE })),
    ),
  ].slice(0, MOST_SEGMENTS);
  lines.forEach(({ segment: [from, to], color }, i) => {
    const middle = from.clone().lerp(to, 0.5);
    const way = to.clone().sub(from);
    const width = WIDTH * pixelSizeAt(middle, view);
    const size = new Vector3(way.length() + width, width, width);
    const turn = new Quaternion().setFromUnitVectors(new Vector3(1, 0, 0), way.normalize());
    mesh.setMatrixAt(i, new Matrix4().compose(middle, turn, size));
    mesh.setColorAt(i, new Color(color));
  });
  mesh.count = lines.length;
  mesh.instanceMatrix.needsUpdate = true;
  if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
}
