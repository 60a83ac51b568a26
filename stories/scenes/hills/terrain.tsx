import { useState } from 'react';
import { HeightField } from 'react-three-bodies';
import { Color, DataTexture, MathUtils, SRGBColorSpace } from 'three';

const SIZE = 200;
const COLUMNS = 81;
/** How far out the mountains get too steep to park on. */
export const VALLEY = 80;

/** A flat field in the middle, hills around it, and mountains that keep the car in. */
export function heightAt(x: number, z: number): number {
  const out = Math.hypot(x, z);
  const hills = 2.2 + 2.4 * Math.sin(x / 9 + 1) * Math.cos(z / 11) + 0.8 * Math.sin(x / 5.3 - z / 6.1);
  const ridge = 15 + 4 * Math.sin(x / 8) * Math.sin(z / 7);
  return MathUtils.smoothstep(out, 20, 38) * hills + MathUtils.smoothstep(out, 78, 98) * ridge;
}

const heights = Float32Array.from({ length: COLUMNS * COLUMNS }, (_, i) => {
  const [column, row] = [i % COLUMNS, Math.floor(i / COLUMNS)];
  return heightAt((column / (COLUMNS - 1) - 0.5) * SIZE, (row / (COLUMNS - 1) - 0.5) * SIZE);
});

/** One pixel for each cell: chequered, so that speed shows, and paler with height. */
function paint(): DataTexture {
  const cells = COLUMNS - 1;
  const pixels = new Uint8Array(4 * cells * cells).fill(255);
  for (let i = 0; i < cells * cells; i++) {
    const [column, row] = [i % cells, cells - 1 - Math.floor(i / cells)];
    const height = heights[row * COLUMNS + column];
    const color = new Color('#7fb069')
      .lerp(new Color('#c3c878'), MathUtils.smoothstep(height, 0, 7))
      .lerp(new Color('#b5aea3'), MathUtils.smoothstep(height, 7, 14))
      .multiplyScalar((column + row) % 2 ? 1 : 0.93);
    pixels.set(color.convertLinearToSRGB().multiplyScalar(255).toArray(), 4 * i);
  }
  return Object.assign(new DataTexture(pixels, cells, cells), {
    colorSpace: SRGBColorSpace,
    needsUpdate: true,
  });
}

export function Terrain() {
  const [map] = useState(paint);
  return (
    <HeightField
      name="hills"
      heights={heights}
      columns={COLUMNS}
      size={[SIZE, SIZE]}
      friction={1}
      receiveShadow
    >
      <meshLambertMaterial map={map} flatShading />
    </HeightField>
  );
}
