import { Aabb } from '../math/aabb.js';
import { readPose, readQuaternion, refuse } from '../math/input.js';
import { Quat } from '../math/quat.js';
import { Transform, type Pose } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import { buildTree } from './bounds-tree.js';
import { boundsOf } from './bounds.js';
import { readShape } from './kinds.js';
import { MassSum, setAxis } from './mass.js';
import { radiusAbout } from './points.js';
import type { CompoundPart, CompoundShape, MassProperties, Shape } from './shape.js';

type Leaf = CompoundShape['leaves'][number];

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
  if (shape.kind !== 'mesh' && shape.kind !== 'hull') return boundsOf(shape as Shape, transform, bounds);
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

/** Exact but for cylinders and cones, where it may be more. */
function reachFrom(center: Vec3, leaf: Leaf): number {
  const { shape, transform } = leaf;
  const local = transform.applyInverse(new Vec3(), center);
  if (shape.kind === 'cylinder' || shape.kind === 'cone') {
    return local.sub(shape.mass.center).length() + shape.outerRadius;
  }
  return radiusAbout(local, verticesOf(leaf)) + (shape.kind === 'mesh' ? 0 : shape.rounding);
}

/** What `compound` returns, before it is given its algorithms. */
export function buildCompound(parts: readonly CompoundPartInput[]): CompoundShape {
  if (!Array.isArray(parts as unknown) || !parts.length) {
    refuse('compound parts', 'a list of one or more { shape, position, quaternion }', parts);
  }
  const leaves: Leaf[] = [];
  const placed = Array.from(parts, (part, i): CompoundPart => {
    const name = `compound parts[${i}]`;
    const transform = readPose(name, part, new Transform());
    const shape = readShape(`${name}.shape`, part.shape);
    if (shape.kind === 'halfSpace') refuse(`${name}.shape`, 'a shape of finite size', shape.kind);
    if (shape.kind !== 'compound') leaves.push({ shape, transform });
    else {
      for (const leaf of shape.leaves) {
        leaves.push({ shape: leaf.shape, transform: new Transform().compose(transform, leaf.transform) });
      }
    }
    const quaternion = readQuaternion(name, part.quaternion ?? [0, 0, 0, 1], new Quat());
    return { shape, position: transform.position.export(), quaternion: quaternion.export() };
  });
  const boxes = new Float64Array(6 * leaves.length);
  leaves.forEach((leaf, i) => tightBounds(leaf).store(boxes, 6 * i));
  const { tree, order } = buildTree(boxes, 1);
  const mass = massOf(leaves);
  return {
    kind: 'compound',
    volume: leaves.reduce((sum, { shape }) => sum + shape.volume, 0),
    mass,
    bounds: new Aabb().load(tree.boxes, 0),
    innerRadius: leaves.reduce((least, { shape }) => Math.min(least, shape.innerRadius), Infinity),
    outerRadius: leaves.reduce((most, leaf) => Math.max(most, reachFrom(mass.center, leaf)), 0),
    parts: placed,
    leaves: Array.from(order, (leaf) => leaves[leaf]),
    tree,
  };
}
