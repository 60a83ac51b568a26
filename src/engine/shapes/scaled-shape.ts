import { Aabb } from '../math/aabb.js';
import { Vec3 } from '../math/vec3.js';
import { compound } from './compound.js';
import { convexShape } from './convex-shape.js';
import { stretchedField } from './height-field/field-shape.js';
import { readSize } from './limits.js';
import { longestSide } from './points.js';
import { polytope } from './polytope.js';
import { MAKERS, recipeOf } from './primitives/recipe.js';
import type { HullShape, MeshShape, PrimitiveShape, Shape } from './shape.js';

/** What all kinds of shape have. */
type Measures = Pick<Shape, 'volume' | 'mass' | 'bounds' | 'innerRadius' | 'outerRadius'>;

function scaledNumbers(numbers: Float64Array, factor: number): Float64Array {
  const scaled = new Float64Array(numbers.length);
  for (let i = 0; i < numbers.length; i++) scaled[i] = factor * numbers[i];
  return scaled;
}

function scaledBounds({ min, max }: Aabb, factor: number): Aabb {
  const bounds = new Aabb();
  bounds.min.copy(min).scale(factor);
  bounds.max.copy(max).scale(factor);
  return bounds;
}

function scaledMeasures(
  { volume, mass, bounds, innerRadius, outerRadius }: Measures,
  factor: number,
): Measures {
  readSize('The size of a scaled shape', factor * longestSide(bounds));
  const cube = factor * factor * factor;
  return {
    volume: cube * volume,
    mass: {
      center: new Vec3().addScaled(mass.center, factor),
      moments: new Vec3().addScaled(mass.moments, factor * factor),
      axes: mass.axes,
      weighedVolume: cube * mass.weighedVolume,
    },
    bounds: scaledBounds(bounds, factor),
    innerRadius: factor * innerRadius,
    outerRadius: factor * outerRadius,
  };
}

function scaledMesh(mesh: MeshShape, factor: number): MeshShape {
  return {
    ...mesh,
    ...scaledMeasures(mesh, factor),
    vertices: scaledNumbers(mesh.vertices, factor),
    pieces: mesh.pieces.map((piece) => ({ ...piece, bounds: scaledBounds(piece.bounds, factor) })),
    tree: { boxes: scaledNumbers(mesh.tree.boxes, factor), nodes: mesh.tree.nodes },
  };
}

function scaledHull(shape: HullShape, factor: number): Shape {
  const { core } = shape;
  const vertices = scaledNumbers(core.vertices, factor);
  const planes = core.planes.slice();
  for (let offset = 3; offset < planes.length; offset += 4) planes[offset] *= factor;
  return convexShape('hull', {
    ...scaledMeasures(shape, factor),
    core: polytope(vertices, planes, core),
    points: Array.from(vertices),
  });
}

function scaledPrimitive(shape: PrimitiveShape, factor: number): Shape {
  const { kind, sizes } = recipeOf(shape);
  return MAKERS[kind](sizes.map((size) => factor * size));
}

/** A shape at another size, about its origin. No hull or tree is built again. `factor` is above 0. */
export function scaledShape(shape: Shape, factor: number): Shape {
  if (shape.kind === 'halfSpace') return shape;
  if (shape.kind === 'heightField') return stretchedField(shape, factor, factor, factor);
  if (shape.kind === 'mesh') return scaledMesh(shape, factor);
  if (shape.kind === 'hull') return scaledHull(shape, factor);
  if (shape.kind !== 'compound') return scaledPrimitive(shape, factor);
  return compound(
    shape.parts.map(({ shape: part, position: { x, y, z }, ...rest }) => ({
      ...rest,
      shape: scaledShape(part, factor),
      position: [factor * x, factor * y, factor * z],
    })),
  );
}
