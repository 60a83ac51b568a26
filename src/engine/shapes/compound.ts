import { Aabb } from '../math/aabb.js';
import { checkReach, readPose, readQuaternion, refuse } from '../math/input.js';
import { Quat } from '../math/quat.js';
import { Transform, type Pose } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import { buildTree } from './bounds-tree.js';
import { MAX_PARTS } from './limits.js';
import { boundsOf, operationsOf } from './operations.js';
import { readShape } from './read-shape.js';
import { MassSum, setAxis } from './mass.js';
import { radiusAbout } from './points.js';
import type { CompoundPart, CompoundShape, Leaf, MassProperties, Shape } from './shape.js';

/** A shape and where it stands in a compound. */
export interface CompoundPartInput extends Pose {
  /** Any shape but a half space. */
  shape: Shape;
}

function verticesOf({ shape }: Leaf): Float64Array {
  return shape.kind === 'mesh' ? shape.vertices : shape.core.vertices;
}

function tightBounds(leaf: Leaf): Aabb {
  const { shape, transform } = leaf;
  const bounds = new Aabb().clear();
  if (shape.kind !== 'mesh' && shape.kind !== 'hull') return boundsOf(shape, transform, bounds);
  const vertices = verticesOf(leaf);
  const point = new Vec3();
  for (let i = 0; i < vertices.length; i += 3)
    bounds.include(transform.apply(point, point.load(vertices, i)));
  return bounds;
}

/** Each leaf counts as six equal masses, two on each of its principal axes. */
function massOf(leaves: readonly Leaf[]): MassProperties {
  const sum = new MassSum(leaves[0].transform.apply(new Vec3(), leaves[0].shape.mass.center));
  const frame = new Transform();
  const point = new Vec3();
  for (const { shape, transform } of leaves) {
    const { center, moments, axes, weighedVolume } = shape.mass;
    frame.setRotation(axes).position.copy(center);
    const trace = (moments.x + moments.y + moments.z) / 2;
    [moments.x, moments.y, moments.z].forEach((moment, axis) => {
      const reach = Math.sqrt(3 * Math.max(trace - moment, 0));
      for (const length of [reach, -reach]) {
        sum.addPoint(
          transform.apply(point, frame.apply(point, setAxis(point, axis, length))),
          weighedVolume / 6,
        );
      }
    });
  }
  return sum.toProperties();
}

/** The distance to a leaf's farthest point. For a curved core it may be more. */
function reachFrom(center: Vec3, leaf: Leaf): number {
  const { shape, transform } = leaf;
  const local = transform.applyInverse(new Vec3(), center);
  if (shape.kind !== 'mesh' && operationsOf(shape).isCurved) {
    return local.sub(shape.mass.center).length() + shape.outerRadius;
  }
  return radiusAbout(local, verticesOf(leaf)) + (shape.kind === 'mesh' ? 0 : shape.convexRadius);
}

/** One rigid shape made of several. They may overlap, and where they do, both count towards volume and mass. */
export function compound(parts: readonly CompoundPartInput[]): CompoundShape {
  return assemble(parts, tightBounds, reachFrom);
}

/** A compound whose bounds and radius may be too large. It is made at once, however many vertices its parts have. */
export function looseCompound(parts: readonly CompoundPartInput[]): CompoundShape {
  return assemble(
    parts,
    ({ shape, transform }) => boundsOf(shape, transform, new Aabb()),
    (center, { shape, transform }) =>
      transform.apply(new Vec3(), shape.mass.center).sub(center).length() + shape.outerRadius,
  );
}

function assemble(
  parts: readonly CompoundPartInput[],
  boundsOfLeaf: typeof tightBounds,
  reachOfLeaf: typeof reachFrom,
): CompoundShape {
  if (!Array.isArray(parts as unknown) || !parts.length) {
    refuse('compound parts', 'a list of one or more { shape, position, quaternion }', parts);
  }
  // Counted first, since a few nested compounds can stand for more parts than memory holds.
  const count = parts.reduce((sum, part) => sum + ((part?.shape as CompoundShape)?.leaves?.length ?? 1), 0);
  if (count > MAX_PARTS)
    refuse('The number of compound parts, with nested ones,', `${MAX_PARTS} at most`, count);
  const leaves: Leaf[] = [];
  const placed = Array.from(parts, (part, i): CompoundPart => {
    const name = `compound parts[${i}]`;
    const transform = readPose(name, part, new Transform());
    checkReach(`${name}.position`, transform.position.length(), part.position);
    const shape = readShape(`${name}.shape`, part.shape);
    if (shape.kind === 'halfSpace') refuse(`${name}.shape`, 'a shape of finite size', shape.kind);
    if (shape.kind !== 'compound') leaves.push({ shape, transform, index: leaves.length });
    else {
      const first = leaves.length;
      for (const leaf of shape.leaves) {
        const placement = new Transform().compose(transform, leaf.transform);
        leaves.push({ shape: leaf.shape, transform: placement, index: first + leaf.index });
      }
    }
    const quaternion = readQuaternion(name, part.quaternion ?? [0, 0, 0, 1], new Quat());
    return { shape, position: transform.position.export(), quaternion: quaternion.export() };
  });
  const boxes = new Float64Array(6 * leaves.length);
  leaves.forEach((leaf, i) => boundsOfLeaf(leaf).store(boxes, 6 * i));
  const { tree, order } = buildTree(boxes, 1);
  const mass = massOf(leaves);
  return {
    kind: 'compound',
    volume: leaves.reduce((sum, { shape }) => sum + shape.volume, 0),
    mass,
    bounds: new Aabb().load(tree.boxes, 0),
    innerRadius: leaves.reduce((least, { shape }) => Math.min(least, shape.innerRadius), Infinity),
    outerRadius: leaves.reduce((most, leaf) => Math.max(most, reachOfLeaf(mass.center, leaf)), 0),
    parts: placed,
    leaves: Array.from(order, (leaf) => leaves[leaf]),
    tree,
  };
}
