/** The shapes of a save. Each is there once, however many use it, and a compound comes after its parts. */
import { readChoice, readPositive, refuse } from '../../math/input.js';
import { compound } from '../../shapes/compound.js';
import { stretchedField } from '../../shapes/height-field/field-shape.js';
import { heightField } from '../../shapes/height-field/height-field.js';
import { MAX_PARTS } from '../../shapes/limits.js';
import { halfSpace } from '../../shapes/primitives/half-space.js';
import { MAKERS, type Recipe, recipeOf } from '../../shapes/primitives/recipe.js';
import type { CompoundPart, Shape } from '../../shapes/shape.js';
import { readItem, readList } from '../fields.js';
import { type HullRecord, hullRecord, readHull } from './hull-record.js';
import { type MeshRecord, meshRecord, readMesh } from './mesh-record.js';

/** A few compounds that hold one another can stand for millions of parts. Each part that is written may bring this many. */
const PARTS_PER_RECORD = 1024;

export type ShapeRecord =
  | Recipe
  | HullRecord
  | MeshRecord
  | { kind: 'halfSpace' }
  | { kind: 'heightField'; heights: ArrayLike<number>; columns: number; size: number[]; heightScale: number }
  | { kind: 'compound'; parts: readonly (Omit<CompoundPart, 'shape'> & { shape: number })[] };

function checkNesting(records: readonly ShapeRecord[]): void {
  const counts: number[] = [];
  let [total, most] = [0, MAX_PARTS];
  for (const record of records) {
    const parts = record.kind === 'compound' ? readList('parts', record.parts) : [];
    const count = parts.reduce((sum, { shape }) => sum + readItem("A part's shape", shape, counts), 0);
    counts.push(count || 1);
    total += count;
    most += PARTS_PER_RECORD * parts.length;
  }
  if (total > most)
    refuse('The number of parts in all compounds, with nested ones,', `${most} at most`, total);
}

export class ShapeList {
  private readonly records: ShapeRecord[] = [];
  private readonly places = new Map<Shape, number>();

  /** Returns its place in the list. */
  add(shape: Shape): number {
    if (!this.places.has(shape)) this.places.set(shape, this.records.push(this.recordOf(shape)) - 1);
    return this.places.get(shape)!;
  }

  finish(): readonly ShapeRecord[] {
    checkNesting(this.records);
    return this.records;
  }

  private recordOf(shape: Shape): ShapeRecord {
    const { kind } = shape;
    switch (kind) {
      case 'hull':
        return hullRecord(shape);
      case 'mesh':
        return meshRecord(shape);
      case 'halfSpace':
        return { kind };
      case 'heightField': {
        const { heights, columns, width, depth, heightScale } = shape.grid;
        return { kind, heights, columns, size: [width, depth], heightScale };
      }
      case 'compound':
        return { kind, parts: shape.parts.map((part) => ({ ...part, shape: this.add(part.shape) })) };
      default:
        return recipeOf(shape);
    }
  }
}

function readRecord(record: ShapeRecord, earlier: readonly Shape[]): Shape {
  switch (record.kind) {
    case 'hull':
      return readHull(record);
    case 'mesh':
      return readMesh(record);
    case 'halfSpace':
      return halfSpace();
    case 'heightField': {
      const { heights, columns, size, heightScale } = record;
      const field = heightField(heights, { columns, size });
      return stretchedField(field, 1, readPositive('heightScale', heightScale), 1);
    }
    case 'compound':
      return compound(record.parts.map((part) => ({ ...part, shape: earlier[part.shape] })));
    default:
      readChoice("A shape's kind", record.kind, Object.keys(MAKERS));
      return MAKERS[record.kind](record.sizes);
  }
}

export function readShapes(records: readonly ShapeRecord[]): Shape[] {
  checkNesting(readList('shapes', records));
  const shapes: Shape[] = [];
  for (const record of records) shapes.push(readRecord(record, shapes));
  return shapes;
}
