import { Matrix4 } from 'three';
import type { Shape } from '../../engine/index.js';
import { finish } from '../../engine/shapes/job.js';
import { keepValue, sameValue } from '../same-value.js';
import type { ColliderKind, FitOptions } from './fit-options.js';
import { Model } from './model.js';
import { areClose, movedShape, takeApart } from './moved-shape.js';
import { joinMovingParts, NOISE, type Part } from './primitive-part.js';
import { fitModel } from './shape-from.js';

/** A mesh that parts from its group may join one of this many new ones, so that a swarm takes linear time. */
const MOST_CANDIDATES = 8;

/** A group's shape as it was fitted, and as it was last used. */
interface Fitted {
  original: Shape;
  shape: Shape;
  /** How many times as large that was, or NaN if it was stretched. */
  factor: number;
}

/** Meshes that have so far moved as one. */
interface Group {
  /** Their indices among a model's placements. */
  members: number[];
  /** Where they were when they were fitted. */
  origin: Model;
  fitted?: Fitted;
  /** Takes them from there to where they are now, in the model's unscaled frame. */
  move: Matrix4;
}

const product = new Matrix4();

function hasSameMeshes(a: Model, b: Model): boolean {
  return (
    a.placements.length === b.placements.length &&
    a.placements.every(
      ({ data, isRoom, own }, i) =>
        data === b.placements[i].data &&
        isRoom === b.placements[i].isRoom &&
        own?.kind === b.placements[i].own?.kind,
    )
  );
}

function hasMoved(from: Model, to: Model): boolean {
  return (
    !from.scale.equals(to.scale) ||
    from.placements.some(({ matrix }, i) => !matrix.equals(to.placements[i].matrix))
  );
}

/** Divides a group by how its members have moved. If they all moved alike, it keeps its shape. */
function divide({ members, origin, fitted }: Group, model: Model): Group[] {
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
  if (groups.length === 1) groups[0].fitted = fitted;
  return groups;
}

/** A group's move in the collider's frame. */
function scaledMove({ move, origin }: Group, model: Model): Matrix4 {
  return new Matrix4()
    .scale(model.scale)
    .multiply(move)
    .multiply(product.identity().scale(origin.scale).invert());
}

/** By how much a move enlarges things, or NaN if it stretches, shears or mirrors them. */
function factorOf(apart: ReturnType<typeof takeApart>): number {
  if (!apart) return NaN;
  const { x, y, z } = apart.scale;
  return Math.abs(x - y) + Math.abs(y - z) <= NOISE * y ? y : NaN;
}

/** Primitives are quick to fit again, and then have exactly the sizes that were given. */
function isSlowToFit(shape: Shape): boolean {
  if (shape.kind === 'compound') return shape.leaves.some((leaf) => isSlowToFit(leaf.shape));
  return shape.kind === 'mesh' || shape.kind === 'hull';
}

function place(group: Group, model: Model, kind: ColliderKind, options: FitOptions): Part {
  const { fitted, members } = group;
  if (fitted) {
    const move = scaledMove(group, model);
    const apart = takeApart(move);
    const factor = factorOf(apart);
    if (Math.abs(factor - fitted.factor) <= NOISE * factor)
      return { shape: fitted.shape, position: apart!.position, quaternion: apart!.quaternion };
    if (isSlowToFit(fitted.original)) {
      const part = movedShape(fitted.original, move);
      group.fitted = { original: fitted.original, shape: part.shape, factor };
      return part;
    }
  }
  const placements = members.map((member) => model.placements[member]);
  const shape = finish(fitModel(new Model(placements, model.scale), kind, options));
  group.origin = model;
  group.fitted = { original: shape, shape, factor: 1 };
  return { shape };
}

/**
 * Fits one body's collider time after time. While its meshes only move, turn, grow and stretch, as a fan's blades or a cabinet's
 * door do, those that move together keep one shape, and the shapes are placed anew in a compound.
 */
export class MovingMeshes {
  private first?: Model;
  private inputs: unknown;
  private groups: Group[] = [];

  /** Whether any of the shapes is a scaled copy. */
  get isResized(): boolean {
    return this.groups.some(({ fitted }) => fitted?.shape !== fitted?.original);
  }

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
          return joinMovingParts(this.groups.map((group) => place(group, model, kind, options)));
        } catch {
          // Some meshes, such as a cloud of points, make no shape by themselves. Any other error comes again below.
        }
      }
    } else if (hasMoved(first, model)) {
      // One move is most often a layout, such as drei's <Center> makes, so it is still fitted as a whole.
      this.groups = [{ members: [...model.placements.keys()], origin: model, move: new Matrix4() }];
    }
    return finish(fitModel(model, kind, options));
  }
}
