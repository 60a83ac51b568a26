/** RGBA pixels, row by row. */
export interface Picture {
  metadata: { width: number; height: number };
  data: ArrayLike<number>;
}

export interface Rectangle {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface CompareOptions {
  /** Regions left out, such as lines of text, which each system draws in its own way. */
  ignore?: Rectangle[];
}

declare module 'vitest/browser' {
  interface ScreenshotComparatorRegistry {
    nearby: CompareOptions;
  }
}

/** Out of 255. Covers rounding in shading, the grain of soft shadows and the weight of thin lines. */
const COLOUR_TOLERANCE = 32;
/** More differing pixels than this in one tile are a change. A missing contact marker gives 39 or more. */
const STRAYS_PER_TILE = 28;
const TILE = 16;
const SAME = { pass: true, message: null, diff: null };
const OFFSETS = [-1, 0, 1];

/** One channel of the nine pixels round a place. */
function around(
  { metadata: { width, height }, data }: Picture,
  x: number,
  y: number,
  channel: number,
): number[] {
  const values = [];
  for (const dy of OFFSETS) {
    const row = Math.min(Math.max(y + dy, 0), height - 1);
    for (const dx of OFFSETS)
      values.push(data[4 * (row * width + Math.min(Math.max(x + dx, 0), width - 1)) + channel]);
  }
  return values;
}

/** A thin line is one dark pixel wide here and two pale ones there. Blurred, it is the same in both. */
function blur(picture: Picture): Picture {
  const { width } = picture.metadata;
  const data = Uint8Array.from(picture.data, (value, i) => {
    if (i % 4 === 3) return value;
    return around(picture, (i >> 2) % width, Math.floor(i / 4 / width), i % 4).reduce((a, b) => a + b) / 9;
  });
  return { metadata: picture.metadata, data };
}

/** Whether a's pixel could be a blend of the pixels round the same place in b. */
function isExplained(a: Picture, b: Picture, x: number, y: number): boolean {
  for (let channel = 0; channel < 3; channel++) {
    const index = 4 * (y * a.metadata.width + x) + channel;
    const value = a.data[index];
    if (Math.abs(value - b.data[index]) <= COLOUR_TOLERANCE) continue;
    const near = around(b, x, y, channel);
    if (value < Math.min(...near) - COLOUR_TOLERANCE || value > Math.max(...near) + COLOUR_TOLERANCE)
      return false;
  }
  return true;
}

/**
 * Rasterisers disagree about edges, by up to a pixel, all over a picture. A change in the scene is small
 * but in one place. So edges may shift by a pixel, and what remains is counted tile by tile.
 */
export function comparePictures(
  baseline: Picture,
  actual: Picture,
  { ignore = [] }: CompareOptions = {},
): { pass: boolean; message: string | null; diff: Uint8Array | null } {
  const { width, height } = baseline.metadata;
  if (actual.metadata.width !== width || actual.metadata.height !== height) {
    const message = `Expected ${width} × ${height} pixels, but got ${actual.metadata.width} × ${actual.metadata.height}.`;
    return { pass: false, message, diff: null };
  }
  if (Uint8Array.from(baseline.data).every((value, i) => value === actual.data[i])) return SAME;
  const diff = Uint8Array.from(baseline.data, (value) => 192 + value / 4);
  const [expected, got] = [blur(baseline), blur(actual)];
  const strays: [number, number][] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (isExplained(got, expected, x, y) && isExplained(expected, got, x, y)) continue;
      if (ignore.some((r) => x >= r.left && x <= r.right && y >= r.top && y <= r.bottom)) continue;
      diff.set([255, 0, 0], 4 * (y * width + x));
      strays.push([x, y]);
    }
  }
  const worst = worstTile(strays);
  if (worst.count <= STRAYS_PER_TILE) return SAME;
  return {
    pass: false,
    message: `${strays.length} pixels differ, ${worst.count} of them near ${worst.place}.`,
    diff,
  };
}

/** Tiles overlap by half, so that a small change cannot hide on a border. */
function worstTile(strays: [number, number][]): { count: number; place: string } {
  const counts = new Map<string, number>();
  const half = TILE / 2;
  let worst = { count: 0, place: '' };
  for (const [x, y] of strays) {
    for (const dx of [0, half]) {
      for (const dy of [0, half]) {
        const place = `(${x - (x % half) + dx}, ${y - (y % half) + dy})`;
        const count = (counts.get(place) ?? 0) + 1;
        counts.set(place, count);
        if (count > worst.count) worst = { count, place };
      }
    }
  }
  return worst;
}
