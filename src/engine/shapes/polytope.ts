import type { Polytope } from './shape.js';

/** The part of a polytope that does not depend on its size, which all boxes share. */
export type Topology = Omit<Polytope, 'vertices' | 'planes'>;

/** Works out the adjacency of a closed surface from its polygons, each anticlockwise from outside. */
export function topologyOf(faces: readonly (readonly number[])[], vertexCount: number): Topology {
  const faceVertices = Int32Array.from(faces.flat());
  const faceStarts = new Int32Array(faces.length + 1);
  const linkStarts = new Int32Array(vertexCount + 1);
  faces.forEach((face, f) => (faceStarts[f + 1] = faceStarts[f] + face.length));
  for (const vertex of faceVertices) linkStarts[vertex + 1]++;
  for (let v = 0; v < vertexCount; v++) linkStarts[v + 1] += linkStarts[v];

  const linkVertices = new Int32Array(faceVertices.length);
  const linkFaces = new Int32Array(faceVertices.length);
  const filled = linkStarts.slice();
  const links = faces.flatMap((face, f) =>
    face.map((from, corner) => {
      const link = filled[from]++;
      linkVertices[link] = face[(corner + 1) % face.length];
      linkFaces[link] = f;
      return link;
    }),
  );
  const faceNeighbours = faceVertices.map(
    (from, corner) => linkFaces[linkVertices.indexOf(from, linkStarts[linkVertices[links[corner]]])],
  );
  return { faceStarts, faceVertices, faceNeighbours, linkStarts, linkVertices, linkFaces };
}

/** The one maker of polytopes, so that they all have the same hidden class. */
export function polytope(vertices: Float64Array, planes: Float64Array, topology: Topology): Polytope {
  const { faceStarts, faceVertices, faceNeighbours, linkStarts, linkVertices, linkFaces } = topology;
  return { vertices, planes, faceStarts, faceVertices, faceNeighbours, linkStarts, linkVertices, linkFaces };
}
