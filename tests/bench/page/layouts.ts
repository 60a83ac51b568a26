import { times, type Triple } from '../scenes/scene.js';

/** Unit boxes over a floor. Components never sleep; instances do only if `instancesSleep`. */
export interface Layout {
  components: Triple[];
  instances: Triple[];
  instancesSleep: boolean;
}

export const FLOOR = { size: [400, 2, 400] as Triple, position: [0, -1, 0] as Triple };

/** Leaning columns of five, which land in the first second and then stand. */
function columns(count: number): Triple[] {
  const side = Math.ceil(Math.sqrt(count / 5));
  return times(count, (i) => {
    const [column, level] = [Math.floor(i / 5), i % 5];
    return [1.6 * (column % side) + 0.05 * level, 1 + 1.3 * level, 1.6 * Math.floor(column / side)];
  });
}

const field = (count: number): Triple[] =>
  times(count, (i) => [-2 - 1.5 * (i % 100), 0.5, 1.5 * Math.floor(i / 100)]);

export const LAYOUTS = {
  components: { components: columns(1000), instances: [], instancesSleep: false },
  instances: { components: [], instances: columns(5000), instancesSleep: false },
  awake: { components: columns(100), instances: [], instancesSleep: true },
  sleepers: { components: columns(100), instances: field(10_000), instancesSleep: true },
} satisfies Record<string, Layout>;

export type LayoutName = keyof typeof LAYOUTS;
