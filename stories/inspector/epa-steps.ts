import type { Vector3 } from 'three';
import type { Epa, EpaFace } from '../../src/engine/collision/convex/epa.js';
import type { SearchView } from './search-view.js';
import { arrow, COLOURS, dot, shown, type Mark, type Step } from './step.js';

/** Runs a started expansion to its end, a step for each face that it pushes on. */
export function epaSteps(view: SearchView, epa: Epa): Step[] {
  const cornersOf = ({ corners }: EpaFace): Vector3[] => corners.map((i) => view.vector(epa.points[i].point));
  const polytope = (): Mark[] =>
    epa.faces
      .slice(0, epa.faceCount)
      .map((face) => ({ kind: 'face', points: cornersOf(face), colour: COLOURS.simplex }));

  const opening = epa.done
    ? `The origin lies on the very surface of ${view.searched}, so EPA has nothing to expand.`
    : "EPA starts from a tetrahedron around the origin and looks for the origin's shortest way out.";
  const steps: Step[] = [{ stage: 'EPA', caption: opening, onShapes: [], onDifference: polytope() }];
  while (!epa.done) {
    const { nearest } = epa;
    const { distance } = nearest;
    const [faces, corners, normal] = [polytope(), cornersOf(nearest), view.vector(nearest.normal)];
    const found = view.peek(nearest.normal);
    const support = view.vector(found.point);
    const grows = epa.step();

    const face: Mark = { kind: 'face', points: corners, colour: COLOURS.newest };
    const newEdges = corners.map((corner): Mark => ({
      kind: 'dashes',
      points: [corner, support],
      colour: COLOURS.newest,
    }));
    const room = shown(support.dot(normal) - distance);
    steps.push({
      stage: 'EPA',
      caption: grows
        ? `The nearest face is ${shown(distance)} from the origin, but a support point lies ${room} beyond it, so the polytope expands.`
        : `The nearest face can go no farther, so the shortest way out of ${view.searched} is ${shown(epa.depth)} long.`,
      onShapes: view.sources(found, normal),
      onDifference: [
        ...faces,
        face,
        ...(grows ? newEdges : []),
        arrow(normal.clone().multiplyScalar(distance), normal, 0.7, COLOURS.newest),
        dot(support, COLOURS.newest, 'a − b'),
      ],
    });
  }
  return steps;
}
