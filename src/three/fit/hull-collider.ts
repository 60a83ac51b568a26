import type { BufferGeometry, Mesh, Object3D, Vector3 } from 'three';
import { convexHull, type HullShape } from '../../engine/index.js';
import type { ColliderSource } from './collider-source.js';
import { readGeometryState, MeshChangeDetector } from './mesh-change-detector.js';

/** Each geometry's latest hull, which all the components that draw it share. */
const hulls = new WeakMap<BufferGeometry, { changes: MeshChangeDetector; hull?: HullShape }>();

/** The hull of points given as x y z in a row. */
export function scaledHull(points: ArrayLike<number>, scale: Vector3): HullShape {
  return convexHull(Array.from(points, (value, i) => value * scale.getComponent(i % 3)));
}

/** A collider that scales the hull which `hullOf` gives. */
export function hullCollider(inputs: unknown, hullOf: (mesh: Mesh) => HullShape): ColliderSource {
  return {
    inputs,
    fit(mesh, scale) {
      const hull = hullOf(mesh as Mesh);
      return scale.x === 1 && scale.y === 1 && scale.z === 1 ? hull : scaledHull(hull.points, scale);
    },
  };
}

/** The hull of a mesh's own geometry, whatever its children. */
export function hullOfMesh(mesh: Mesh, maxVertices?: number): HullShape {
  const { geometry } = mesh;
  const entry = hulls.get(geometry) ?? { changes: new MeshChangeDetector() };
  hulls.set(geometry, entry);
  const read = (object: Object3D, out: unknown[]): unknown[] => [
    ...readGeometryState(object, out),
    maxVertices,
  ];
  if (entry.changes.update(mesh, read)) entry.hull = undefined;
  return (entry.hull ??= convexHull(drawnPoints(geometry), { maxVertices }));
}

function drawnPoints({ index, attributes: { position }, drawRange }: BufferGeometry): number[] {
  const points: number[] = [];
  const isListed = new Uint8Array(position.count);
  const end = Math.min((index ?? position).count, drawRange.start + drawRange.count);
  for (let i = drawRange.start; i < end; i++) {
    const vertex = index ? index.getX(i) : i;
    if (!isListed[vertex]) points.push(position.getX(vertex), position.getY(vertex), position.getZ(vertex));
    isListed[vertex] = 1;
  }
  return points;
}
