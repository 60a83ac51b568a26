import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Shape } from '../../engine/index.js';
import { keepValue, sameValue } from '../same-value.js';
import type { ColliderKind, FitOptions } from './fit-options.js';
import { Model } from './model.js';
import { joinParts, NOISE, type Part } from './primitive-part.js';
import { fitModel } from './shape-from.js';

/** A mesh that parts from its group may join one of this many new ones, so that a swarm takes linear time. */
const MOST_CANDIDATES = 8;

/** Meshes that have so far moved as one. */
interface Group {
  /** Their indices among a model's placements. */
  members: number[];
  /** Where they were when they were fitted. */
  origin: Model;
  shape?: Shape;
  /** Takes them from there to where they are now, in the model's unscaled frame. */
  move: Matrix4;
}

const UNIT = new Vector3(1, 1, 1);
const product = new Matrix4();

/** Whether two matrices differ only by the rounding of single precision. */
function areClose({ elements: a }: Matrix4, { elements: b }: Matrix4): boolean {
  const size = Math.hypot(a[0], a[1], a[2]);
  return a.every((value, i) => Math.abs(value - b[i]) <= NOISE * (size + Math.abs(value)));
}

function hasSameMeshes(a: Model, b: Model): boolean {
  return (
    a.scale.equals(b.scale) &&
    a.placements.length === b.placements.length &&
    a.placements.every(
      ({ data, isRoom }, i) => data === b.placements[i].data && isRoom === b.placements[i].isRoom,
    )
  );
}

/** Divides a group by how its members have moved. If they all moved alike, it keeps its shape. */
function divide({ members, origin, shape }: Group, model: Model): Group[] {
  const groups: Group[] = [];
  for (const member of members) {
    const [from, to] = [origin.placements[member].matrix, model.placements[member].matrix];
    const group = groups
      .slice(-MOST_CANDIDATES)
      .find(({ move }) => areClose(to, product.multiplyMatrices(move, from)));
    if (group) group.members.push(member);
    else {
      const move = to.equals(from) ? new Matrix4() : from.clone().invert().premultiply(to);
      groups.push({ members: [member], origin, move });
    }
  }
  if (groups.length === 1) groups[0].shape = shape;
  return groups;
}

/** A move as a pose in the scaled frame, unless it stretches or shears there. */
function poseOf(move: Matrix4, scale: Vector3): Omit<Part, 'shape'> | undefined {
  const scaling = new Matrix4().scale(scale);
  const scaled = scaling.clone().multiply(move).multiply(scaling.invert());
  const position = new Vector3().setFromMatrixPosition(scaled);
  const quaternion = new Quaternion().setFromRotationMatrix(scaled).normalize();
  return areClose(scaled, product.compose(position, quaternion, UNIT)) ? { position, quaternion } : undefined;
}

function place(group: Group, model: Model, kind: ColliderKind, options: FitOptions): Part {
  const pose = poseOf(group.move, model.scale);
  if (!pose) {
    group.origin = model;
    group.shape = undefined;
  }
  const { placements, scale } = group.origin;
  group.shape ??= fitModel(
    new Model(
      group.members.map((member) => placements[member]),
      scale,
    ),
    kind,
    options,
  );
  return { shape: group.shape, ...pose };
}

/**
 * Fits one body's collider time after time. While its meshes only move and turn, as a fan's blades or a cabinet's door
 * do, those that move together keep one shape, and the shapes are placed anew in a compound.
 */
export class MovingMeshes {
  private first?: Model;
  private inputs: unknown;
  private groups: Group[] = [];

  fit(model: Model, kind: ColliderKind, options: FitOptions): Shape {
    const { first } = this;
    if (!first || !hasSameMeshes(first, model) || !sameValue([kind, options], this.inputs)) {
      this.first = model;
      this.inputs = [kind, keepValue(options)];
      this.groups = [];
    } else if (this.groups.length > 0) {
      this.groups = this.groups.flatMap((group) => divide(group, model));
      // The other kinds are one shape around everything.
      const isPartwise = kind === 'auto' || kind === 'mesh' || kind === 'parts';
      if (isPartwise || (kind === 'hull' && this.groups.length === 1)) {
        try {
          return joinParts(this.groups.map((group) => place(group, model, kind, options)));
        } catch {
          // Some meshes, such as a cloud of points, make no shape by themselves. Any other error comes again below.
        }
      }
    } else if (first.placements.some(({ matrix }, i) => !matrix.equals(model.placements[i].matrix))) {
      // One move is most often a layout, such as drei's <Center> makes, so it is still fitted as a whole.
      this.groups = [{ members: [...model.placements.keys()], origin: model, move: new Matrix4() }];
    }
    return fitModel(model, kind, options);
  }
}
