import { Vector3 } from 'three';
import type { Vector } from 'react-three-bodies';
import { palette } from '../look/palette.js';

export const STAGES = ['Bounds', 'Difference', 'GJK', 'EPA', 'Contact', 'SAT'] as const;
export type Stage = (typeof STAGES)[number];

export const COLOURS = {
  a: palette.blue,
  b: palette.coral,
  difference: palette.plum,
  simplex: palette.teal,
  newest: '#d98a00',
  answer: palette.ink,
};

/** The same, dark enough for text. */
export const TEXT_COLOURS = { a: '#2f63b8', b: '#b53d1f', difference: '#6f4aa3', simplex: '#17685f' };

/** Something drawn over the solids. A `face` is a filled polygon, and a `bar` a thick line. */
export interface Mark {
  kind: 'dot' | 'line' | 'dashes' | 'bar' | 'arrow' | 'face';
  points: Vector3[];
  colour: string;
  /** Written beside the last point. */
  label?: string;
}

/** One picture in the walk through a collision. */
export interface Step {
  stage: Stage;
  caption: string;
  /** Over the two shapes, in world space. */
  onShapes: Mark[];
  /** Over A ⊖ B. */
  onDifference: Mark[];
  /** Which of SAT's axes it shows. */
  axis?: number;
}

export const ORIGIN = new Vector3();

export const copyOf = (vector: Vector): Vector3 => new Vector3().copy(vector);

export const dot = (point: Vector3, colour: string, label?: string): Mark => ({
  kind: 'dot',
  points: [point],
  colour,
  label,
});

export function arrow(
  from: Vector3,
  direction: Vector3,
  length: number,
  colour: string,
  label?: string,
): Mark {
  return { kind: 'arrow', points: [from, from.clone().addScaledVector(direction, length)], colour, label };
}

/** A length in a caption. */
export const shown = (length: number): string => Math.abs(length).toFixed(3);
