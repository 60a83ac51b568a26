import { Vector3, type BufferGeometry, type Mesh, type Object3D } from 'three';
import { convexHull, type HullShape } from '../../engine/index.js';
import type { ColliderSource, FitMemory } from './collider-source.js';
import { readGeometryState, MeshChangeDetector } from './mesh-change-detector.js';
import { HeldPose, type Pose } from './pose.js';

/** Each geometry's latest hull, which all the components that draw it share. */
const hulls = new WeakMap<BufferGeometry, { changes: MeshChangeDetector; hull?: HullShape }>();

/** The hull of points given as x y z in a row. */
export function scaledHull(points: ArrayLike<number>, scale: Vector3): HullShape {
  return convexHull(Array.from(points, (value, i) => value * scale.getComponent(i % 3)));
}

/** A collider that scales the hull which `hullOf` gives. */
export function hullCollider(
  inputs: unknown,
  hullOf: (mesh: Mesh, memory: FitMemory) => HullShape,
): ColliderSource {
  return {
    inputs,
    fit(mesh, scale, _, memory) {
      const hull = hullOf(mesh as Mesh, memory);
      return scale.x === 1 && scale.y === 1 && scale.z === 1 ? hull : scaledHull(hull.points, scale);
    },
  };
}

/** The hull of a mesh's own geometry, whatever its children. */
export function hullOfMesh(mesh: Mesh, memory: FitMemory, maxVertices?: number): HullShape {
  const { geometry } = mesh;
  const pose = (memory.pose ??= new HeldPose()).of(mesh);
  const entry = hulls.get(geometry) ?? { changes: new MeshChangeDetector() };
  hulls.set(geometry, entry);
  const read = (object: Object3D, out: unknown[]): unknown[] => [
    ...readGeometryState(object, out),
    maxVertices,
    ...(pose?.key ?? []),
  ];
  if (entry.changes.update(mesh, read)) entry.hull = undefined;
  return (entry.hull ??= convexHull(drawnPoints(geometry, pose), { maxVertices }));
}

function drawnPoints({ index, attributes: { position }, drawRange }: BufferGeometry, pose?: Pose): number[] {
  const point = new Vector3();
  const points: number[] = [];
  const isListed = new Uint8Array(position.count);
  const end = Math.min((index ?? position).count, drawRange.start + drawRange.count);
  for (let i = drawRange.start; i < end; i++) {
    const vertex = index ? index.getX(i) : i;
    if (isListed[vertex]) continue;
    const { x, y, z } =
      pose?.figure.getVertexPosition(vertex, point) ?? point.fromBufferAttribute(position, vertex);
    points.push(x, y, z);
    isListed[vertex] = 1;
  }
  return points;
}
