/** A hull or a mesh after a stretch, a shear or a mirroring. Its faces and its tree stay, so nothing is built again. */
import type { Transform } from '../math/transform.js';
import { Vec3 } from '../math/vec3.js';
import { hullShape } from './hull/convex-hull.js';
import { finish } from './job.js';
import { readSize } from './limits.js';
import { massOfLeaves } from './mass.js';
import { boxesOfMesh } from './mesh/mesh-boxes.js';
import { NO_OPTIONS } from './part-options.js';
import { longestSide, radiusAbout } from './points.js';
import { unpackLists } from './polytope.js';
import type { HullShape, MeshShape } from './shape.js';

const point = new Vec3();

function mapPoints(points: Float64Array, map: Transform): Float64Array {
  const mapped = new Float64Array(points.length);
  for (let i = 0; i < points.length; i += 3) map.apply(point, point.load(points, i)).store(mapped, i);
  return mapped;
}

/** The cross products of the map's axes, which take normals where it takes surfaces, and its determinant. */
function cofactorsOf(map: Transform): [cofactors: Vec3[], determinant: number] {
  const axes = [0, 1, 2].map((i) => map.rotate(new Vec3(), point.set(+(i === 0), +(i === 1), +(i === 2))));
  const cofactors = axes.map((_, i) => new Vec3().cross(axes[(i + 1) % 3], axes[(i + 2) % 3]));
  return [cofactors, cofactors[0].dot(axes[0])];
}

function warpedHull({ core }: HullShape, map: Transform): HullShape {
  const [[x, y, z], determinant] = cofactorsOf(map);
  const polygons = unpackLists(core.faces).map((corners, face) => {
    point.load(core.planes, 4 * face).scale(Math.sign(determinant));
    const normal = new Vec3().addScaled(x, point.x).addScaled(y, point.y).addScaled(z, point.z).normalize();
    return { corners: determinant < 0 ? [...corners].reverse() : [...corners], normal };
  });
  return finish(hullShape({ vertices: mapPoints(core.vertices, map), polygons }));
}

/** A copy in which two of each triangle's three numbers have changed places. */
function swapped(triples: Int32Array, first: number, second: number): Int32Array {
  return triples.map((value, i) =>
    i % 3 === first ? triples[i - first + second] : i % 3 === second ? triples[i - second + first] : value,
  );
}

function warpedMesh(mesh: MeshShape, map: Transform): MeshShape {
  const [, determinant] = cofactorsOf(map);
  const vertices = mapPoints(mesh.vertices, map);
  const mass = massOfLeaves([{ shape: mesh, transform: map, index: 0, options: NO_OPTIONS }]);
  return {
    ...mesh,
    volume: Math.abs(determinant) * mesh.volume,
    mass: { ...mass, weighedVolume: Math.abs(determinant) * mass.weighedVolume },
    ...boxesOfMesh({ ...mesh, vertices }, mesh.tree.nodes),
    outerRadius: radiusAbout(mass.center, vertices),
    vertices,
    triangles: determinant < 0 ? swapped(mesh.triangles, 1, 2) : mesh.triangles,
    neighbours: determinant < 0 ? swapped(mesh.neighbours, 0, 2) : mesh.neighbours,
  };
}

/** `map` may hold any matrix that does not flatten. */
export function warpedShape(shape: HullShape | MeshShape, map: Transform): HullShape | MeshShape {
  const warped = shape.kind === 'hull' ? warpedHull(shape, map) : warpedMesh(shape, map);
  readSize('The size of a scaled shape', longestSide(warped.bounds));
  return warped;
}
