import {
  box,
  dynamic,
  fixed,
  floor,
  FRICTION,
  GRAVITY,
  positionIn,
  sphere,
  TIME_STEP,
  times,
  type Quadruple,
  type Scene,
  type Triple,
} from './scene.js';

export interface StabilityScene extends Scene {
  /** Says what happened, given the poses after each step. */
  describe(frames: Float32Array[]): string;
}

/** By way of a number, so that no '-0.0' is printed. */
const rounded = (value: number, digits: number): string => Number(value.toFixed(digits)).toFixed(digits);
const millimetres = (metres: number): string =>
  `${rounded(1000 * metres, Math.abs(metres) < 0.01 ? 2 : 0)} mm`;
const percentOff = (value: number, right: number): string => `${rounded(100 * (value / right - 1), 1)}%`;
const track = (frames: Float32Array[], body: number): Triple[] =>
  frames.map((frame) => positionIn(frame, body));

function tower(count: number, size: number, seconds: number): StabilityScene {
  const boxes = times(count, (i) => dynamic(box(size), [0, (i + 0.5) * size, 0], { density: 1000 }));
  return {
    bodies: [floor(60 * size), ...boxes],
    steps: seconds / TIME_STEP,
    canSleep: false,
    describe(frames) {
      const top = track(frames, count);
      const fall = top.findIndex(([, y]) => !(y > (count * size) / 2));
      if (fall >= 0) return `falls at ${(fall * TIME_STEP).toFixed(1)} s`;
      const [x, y, z] = top[top.length - 1];
      return `${millimetres(Math.hypot(x, z))}, ${millimetres((count - 0.5) * size - y)}`;
    },
  };
}

function heavyOnLight(ratio: number): StabilityScene {
  return {
    bodies: [floor(20), dynamic(box(1), [0, 0.5, 0]), dynamic(box(1), [0, 1.5, 0], { density: ratio })],
    steps: 600,
    canSleep: false,
    describe: (frames) => millimetres(1.5 - positionIn(frames[frames.length - 1], 2)[1]),
  };
}

/** The shots are staggered over one step's travel, so that no engine passes by lucky timing. */
function bullets(count: number, speed: number): StabilityScene {
  const shots = times(count, (i) => {
    const x = -10 - ((i + 0.5) / count) * speed * TIME_STEP;
    return dynamic(sphere(0.05), [x, 0, i - count / 2], { velocity: [speed, 0, 0], density: 1000 });
  });
  return {
    bodies: [...shots, fixed(box(0.02, 20, 20), [0, 0, 0])],
    steps: 30,
    canSleep: true,
    describe(frames) {
      const through = shots.filter((_, i) => !(positionIn(frames[frames.length - 1], i)[0] < 0));
      return `${through.length} of ${count}`;
    },
  };
}

function bounce(restitution: number): StabilityScene {
  const drop = 2;
  return {
    bodies: [floor(20, { restitution }), dynamic(sphere(0.5), [0, drop + 0.5, 0], { restitution })],
    steps: 180,
    canSleep: false,
    describe(frames) {
      const heights = track(frames, 1).map(([, y]) => y - 0.5);
      const rise = heights.findIndex((height, i) => heights[i + 1] > height);
      return percentOff(rise < 0 ? 0 : Math.max(...heights.slice(rise)), restitution ** 2 * drop);
    },
  };
}

/** `describe` gets how far a box has slid after each step, and the acceleration that Coulomb's law gives. */
function slope(
  degrees: number,
  steps: number,
  describe: (slid: number[], law: number) => string,
): StabilityScene {
  const angle = (degrees * Math.PI) / 180;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const quaternion: Quadruple = [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)];
  const above = (height: number): Triple => [-sin * height, cos * height, 0];
  return {
    bodies: [fixed(box(100, 2, 20), above(-1), { quaternion }), dynamic(box(1), above(0.5), { quaternion })],
    steps,
    canSleep: false,
    describe(frames) {
      const slid = track(frames, 1).map(([x, y]) => -x * cos - y * sin);
      return describe(slid, GRAVITY * (sin - FRICTION * cos));
    },
  };
}

export const STABILITY_SCENES: Record<string, () => StabilityScene> = {
  'Tower of 10 boxes, 20 s: drift, sink': () => tower(10, 1, 20),
  'Tower of 20 boxes, 20 s: drift, sink': () => tower(20, 1, 20),
  'Tower of ten 1 cm boxes, 10 s: drift, sink': () => tower(10, 0.01, 10),
  'A box on one 100 times lighter: sink': () => heavyOnLight(100),
  'Balls at 200 m/s that cross a 2 cm wall': () => bullets(10, 200),
  'Bounce at restitution 0.8: error in height': () => bounce(0.8),
  'Box on a 20° slope, 10 s: creep': () => slope(20, 600, (slid) => millimetres(slid[599])),
  'Box on a 35° slope: error in acceleration': () =>
    slope(35, 150, (slid, law) => percentOff(slid[149] - 2 * slid[89] + slid[29], law)),
};
