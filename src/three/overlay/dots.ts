import {
  BufferAttribute,
  type Camera,
  Color,
  DataTexture,
  DoubleSide,
  LinearFilter,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type MeshBasicMaterialParameters,
  Points,
  PointsMaterial,
  Vector3,
  Vector4,
} from 'three';
import { Batch } from './batch.js';

/** In CSS pixels. */
const DOT_SIZE = 9;
const DOT_TEXELS = 32;
/** The texture coordinates of a square's two triangles. */
const CORNERS = [0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1];

const centre = new Vector3();
const corner = new Vector3();
const right = new Vector3();
const up = new Vector3();
const color = new Color();
const projected = new Vector4();
const viewport = new Vector4();
const cameraToWorld = new Matrix4();

/** A white disc with a dark rim, which takes a vertex's colour and stands out on any background. */
export function dotTexture(): DataTexture {
  const texels = new Uint8ClampedArray(4 * DOT_TEXELS * DOT_TEXELS);
  const middle = (DOT_TEXELS - 1) / 2;
  for (let i = 0; i < DOT_TEXELS * DOT_TEXELS; i++) {
    const radius = Math.hypot((i % DOT_TEXELS) - middle, Math.floor(i / DOT_TEXELS) - middle) / middle;
    texels.fill(1500 * (0.78 - radius), 4 * i, 4 * i + 3)[4 * i + 3] = 1500 * (1.04 - radius);
  }
  const texture = new DataTexture(new Uint8Array(texels.buffer), DOT_TEXELS, DOT_TEXELS);
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

export function dotsAsPoints(dots: Batch, look: MeshBasicMaterialParameters): { object: Points } {
  const material = new PointsMaterial({ ...look, size: DOT_SIZE, sizeAttenuation: false });
  return { object: new Points(dots.geometry, material) };
}

/**
 * `WebGPURenderer` draws a point as one pixel, so each dot is a square, turned to each camera just before it is drawn.
 * `WebGLRenderer` could not do that, since by then it has uploaded the vertices.
 */
export function dotsAsSquares(
  dots: Batch,
  look: MeshBasicMaterialParameters,
): { object: Mesh; source: Batch } {
  const squares = new Batch();
  const mesh = new Mesh(
    squares.geometry,
    new MeshBasicMaterial({ ...look, side: DoubleSide, forceSinglePass: true }),
  );
  mesh.onBeforeRender = (renderer, _scene, camera) => {
    addSquares(squares, dots, camera, renderer.getViewport(viewport));
    squares.finish();
    const geometry = (mesh.geometry = squares.geometry);
    if (geometry.hasAttribute('uv')) return;
    const length = 2 * geometry.attributes.position.count;
    const uv = Float32Array.from({ length }, (_, i) => CORNERS[i % CORNERS.length]);
    geometry.setAttribute('uv', new BufferAttribute(uv, 2));
  };
  return { object: mesh, source: squares };
}

function addSquares(squares: Batch, dots: Batch, camera: Camera, { width, height }: Vector4): void {
  const { matrixWorldInverse, projectionMatrix } = camera;
  cameraToWorld.copy(matrixWorldInverse).invert();
  // Half a dot each way. Times a point's projected w, these are the same on the screen at any distance.
  right.setFromMatrixColumn(cameraToWorld, 0).multiplyScalar(DOT_SIZE / width / projectionMatrix.elements[0]);
  up.setFromMatrixColumn(cameraToWorld, 1).multiplyScalar(DOT_SIZE / height / projectionMatrix.elements[5]);
  const { attributes, drawRange } = dots.geometry;
  for (let i = 0; i < drawRange.count; i++) {
    const { x, y, z } = centre.fromBufferAttribute(attributes.position, i);
    const { w } = projected.set(x, y, z, 1).applyMatrix4(matrixWorldInverse).applyMatrix4(projectionMatrix);
    color.fromBufferAttribute(attributes.color, i);
    for (let j = 0; j < CORNERS.length; j += 2) {
      corner.copy(centre).addScaledVector(right, (2 * CORNERS[j] - 1) * w);
      squares.add(corner.addScaledVector(up, (2 * CORNERS[j + 1] - 1) * w), color);
    }
  }
}
