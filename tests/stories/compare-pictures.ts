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

/** Out of 255. Covers rounding in shading and the grain of soft shadows. */
const COLOUR_TOLERANCE = 24;
/** Thin lines leave a few stray pixels between rasterisers; more than this in one tile is a change. */
const STRAYS_PER_TILE = 8;
const TILE = 16;

/** Whether a's pixel could be a blend of the pixels round the same place in b. */
function isExplained(a: Picture, b: Picture, x: number, y: number): boolean {
  const { width, height } = a.metadata;
  for (let channel = 0; channel < 3; channel++) {
    let [least, most] = [255, 0];
    for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
      for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
        const value = b.data[4 * (row * width + column) + channel];
        least = Math.min(least, value);
        most = Math.max(most, value);
      }
    }
    const value = a.data[4 * (y * width + x) + channel];
    if (value < least - COLOUR_TOLERANCE || value > most + COLOUR_TOLERANCE) return false;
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
  const diff = Uint8Array.from(baseline.data, (value) => 192 + value / 4);
  const strays: [number, number][] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (isExplained(actual, baseline, x, y) && isExplained(baseline, actual, x, y)) continue;
      if (ignore.some((r) => x >= r.left && x <= r.right && y >= r.top && y <= r.bottom)) continue;
      diff.set([255, 0, 0], 4 * (y * width + x));
      strays.push([x, y]);
    }
  }
  const worst = worstTile(strays);
  if (worst.count <= STRAYS_PER_TILE) return { pass: true, message: null, diff: null };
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
