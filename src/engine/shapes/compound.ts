import { Aabb } from '../math/aabb.js';
import { checkReach, readPose, readQuaternion, refuse } from '../math/input.js';
import { Quat } from '../math/quat.js';
import { Transform, type Pose } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import { buildTree } from './bounds-tree.js';
import { finish, mapped, SHORT_CHUNK, type Job } from './job.js';
import { coreBounds } from './bounds.js';
import { MAX_PARTS } from './limits.js';
import { boundsOf, operationsOf } from './operations.js';
import { readShape } from './read-shape.js';
import { massOfLeaves, setAxis } from './mass.js';
import { farthestVertex } from './mesh/farthest-vertex.js';
import { NO_OPTIONS, isAllSensors, readPartOptions, sensorsOf, withSensors } from './part-options.js';
import { findRadius } from './points.js';
import type {
  CompoundPart,
  CompoundShape,
  ConvexShape,
  Leaf,
  MeshShape,
  PartOptions,
  SensorParts,
  Shape,
} from './shape.js';

/** A shape and where it stands in a compound. */
export interface CompoundPartInput extends Pose, PartOptions {
  /** Any shape but a half space. */
  shape: Shape;
}

function verticesOf(shape: MeshShape | ConvexShape): Float64Array {
  return shape.kind === 'mesh' ? shape.vertices : shape.core.vertices;
}

function tightBounds({ shape, transform }: Leaf): Aabb {
  if (shape.kind === 'hull') return coreBounds(shape, transform, new Aabb());
  if (shape.kind !== 'mesh') return boundsOf(shape, transform, new Aabb());
  const bounds = new Aabb().clear();
  const point = new Vec3();
  for (let side = 0; side < 6; side++) {
    transform.rotateInverse(point, setAxis(point, side >> 1, side & 1 ? 1 : -1));
    bounds.include(transform.apply(point, farthestVertex(shape, point, point)));
  }
  return bounds;
}

/** The distance to a leaf's farthest point. For a curved core or a height field it may be more. */
function* reachFrom(center: Vec3, leaf: Leaf): Job<number> {
  const { shape, transform } = leaf;
  const local = transform.applyInverse(new Vec3(), center);
  if (shape.kind === 'heightField' || (shape.kind !== 'mesh' && operationsOf(shape).isCurved)) {
    return local.sub(shape.mass.center).length() + shape.outerRadius;
  }
  return (yield* findRadius(local, verticesOf(shape))) + (shape.kind === 'mesh' ? 0 : shape.convexRadius);
}

function looseReach(center: Vec3, { shape, transform }: Leaf): number {
  return transform.apply(new Vec3(), shape.mass.center).sub(center).length() + shape.outerRadius;
}

/** One rigid shape made of several. They may overlap, and where they do, both count towards volume and mass. */
export function compound(parts: readonly CompoundPartInput[]): CompoundShape {
  return finish(compoundJob(parts));
}

export function compoundJob(parts: readonly CompoundPartInput[]): Job<CompoundShape> {
  return assemble(parts, true);
}

/** A compound whose `outerRadius` may be too large for its meshes. It is made at once, however many triangles they have. */
export function looseCompound(parts: readonly CompoundPartInput[]): CompoundShape {
  return finish(assemble(parts, false));
}

/** Adds a placed shape's solid leaves to a list, and returns the list. */
function addLeaves(leaves: Leaf[], shape: Shape, transform: Transform, options: PartOptions): Leaf[] {
  const first = leaves.length;
  if (shape.kind === 'compound') {
    for (const leaf of shape.leaves) {
      leaves.push({
        shape: leaf.shape,
        transform: new Transform().compose(transform, leaf.transform),
        index: first + leaf.index,
        options: leaf.options === NO_OPTIONS ? options : { ...options, ...leaf.options },
      });
    }
  } else leaves.push({ shape: shape as Leaf['shape'], transform, index: first, options });
  return leaves;
}

function* build(
  leaves: readonly Leaf[],
  parts: readonly CompoundPart[],
  isTight: boolean,
): Job<CompoundShape> {
  const boxes = new Float64Array(6 * leaves.length);
  const mass = massOfLeaves(leaves);
  let outerRadius = 0;
  for (let i = 0; i < leaves.length; i++) {
    const leaf = leaves[i];
    const bounds = tightBounds(leaf);
    const isMeasured = isTight || leaf.shape.kind !== 'mesh';
    const reach = isMeasured ? yield* reachFrom(mass.center, leaf) : looseReach(mass.center, leaf);
    bounds.store(boxes, 6 * i);
    outerRadius = Math.max(outerRadius, reach);
    if (i % SHORT_CHUNK === 0) yield;
  }
  const { tree, order } = yield* buildTree(boxes, 1);
  const hasOptions = leaves.some(({ options }) => options !== NO_OPTIONS);
  return {
    kind: 'compound',
    volume: leaves.reduce((sum, { shape }) => sum + shape.volume, 0),
    mass,
    bounds: new Aabb().load(tree.boxes, 0),
    innerRadius: leaves.reduce((least, { shape }) => Math.min(least, shape.innerRadius), Infinity),
    outerRadius,
    parts,
    leaves: Array.from(order, (leaf) => leaves[leaf]),
    partOptions: hasOptions ? [...leaves].sort((a, b) => a.index - b.index).map((it) => it.options) : null,
    sensors: null,
    tree,
  };
}

function* buildWithSensors(
  solid: readonly Leaf[],
  found: readonly { name?: string; leaves: Leaf[] }[],
  parts: readonly CompoundPart[],
  isTight: boolean,
): Job<CompoundShape> {
  const all = [...solid];
  const namesakes = new Map<string | undefined, number>();
  const sensorParts = found.map(({ name, leaves }): SensorParts['parts'][number] => {
    const first = all.length;
    for (const leaf of leaves) all.push({ ...leaf, index: first + leaf.index });
    namesakes.set(name, (namesakes.get(name) ?? 0) + 1);
    return {
      key: JSON.stringify([name, namesakes.get(name)]),
      name,
      shape: finish(build(leaves, [], isTight)),
    };
  });
  const whole = yield* build(all, parts, isTight);
  const hasSolid = solid.length > 0;
  return {
    ...(hasSolid ? yield* build(solid, parts, isTight) : whole),
    sensors: { parts: sensorParts, whole, hasSolid },
  };
}

function* assemble(parts: readonly CompoundPartInput[], isTight: boolean): Job<CompoundShape> {
  if (!Array.isArray(parts as unknown) || !parts.length) {
    refuse('compound parts', 'a list of one or more { shape, position, quaternion }', parts);
  }
  // Counted first, since a few nested compounds can stand for more parts than memory holds.
  const count = parts.reduce(
    (sum, part) => sum + ((part?.shape && (withSensors(part.shape) as CompoundShape).leaves?.length) || 1),
    0,
  );
  if (count > MAX_PARTS)
    refuse('The number of compound parts, with nested ones,', `${MAX_PARTS} at most`, count);
  const solid: Leaf[] = [];
  const sensors: { name?: string; leaves: Leaf[] }[] = [];
  const place = (part: CompoundPartInput, i: number): CompoundPart => {
    const label = `compound parts[${i}]`;
    const transform = readPose(label, part, new Transform());
    checkReach(`${label}.position`, transform.position.length(), part.position);
    const shape = readShape(`${label}.shape`, part.shape);
    if (shape.kind === 'halfSpace') refuse(`${label}.shape`, 'a shape of finite size', shape.kind);
    const options = readPartOptions(label, part);
    if (!isAllSensors(shape)) {
      const leaves = addLeaves(options.sensor ? [] : solid, shape, transform, options);
      if (options.sensor) sensors.push({ name: options.name, leaves });
    }
    for (const { name = options.name, shape: inner } of sensorsOf(shape)?.parts ?? [])
      sensors.push({ name, leaves: addLeaves([], inner, transform, options) });
    const quaternion = readQuaternion(label, part.quaternion ?? [0, 0, 0, 1], new Quat());
    return { shape, position: transform.position.export(), quaternion: quaternion.export(), ...options };
  };
  const placed = yield* mapped(parts, place);
  return yield* sensors.length > 0
    ? buildWithSensors(solid, sensors, placed, isTight)
    : build(solid, placed, isTight);
}
