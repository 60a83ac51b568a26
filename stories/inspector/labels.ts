import { MathUtils } from 'three';
import type { Area, Pixel } from './pane.js';

/** In pixels: the most that a character of a label takes, and the height of its line. */
const [CHARACTER, LINE] = [8, 16];
const MARGIN = 4;

/** Where a label may lie from its point, nearest first: eight ways round it, and then farther out. */
const OFFSETS = [7, 24, 41, 58].flatMap((gap) =>
  [1, 3, 7, 5, 0, 4, 2, 6].map((eighth) => ({
    gap,
    right: Math.round(Math.cos((eighth * Math.PI) / 4)),
    down: Math.round(Math.sin((eighth * Math.PI) / 4)),
  })),
);

export interface Label {
  text: string;
  /** The point that it names. */
  at: Pixel;
}

const meet = (a: Area, b: Area): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Gives each label the nearest box inside the pane that is clear of the obstacles and the labels before it. */
export function placeLabels(labels: Label[], pane: Area, obstacles: Area[]): (Label & { box: Area })[] {
  const taken = [...obstacles];
  const inside = (start: number, size: number, from: number, room: number): number =>
    MathUtils.clamp(start, from + MARGIN, from + room - size - MARGIN);
  return labels.map((label) => {
    const [x, y] = label.at;
    const width = CHARACTER * label.text.length;
    const boxes = OFFSETS.map(({ gap, right, down }) => ({
      x: inside(x + right * (gap + width / 2) - width / 2, width, pane.x, pane.width),
      y: inside(y + down * (gap + LINE / 2) - LINE / 2, LINE, pane.y, pane.height),
      width,
      height: LINE,
    }));
    const box = boxes.find((candidate) => !taken.some((other) => meet(candidate, other))) ?? boxes[0];
    taken.push(box);
    return { ...label, box };
  });
}
