import {
  DataTexture,
  DoubleSide,
  LinearFilter,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Points,
  PointsMaterial,
} from 'three';
import { Batch } from './batch.js';

const RENDER_ORDER = 1e6;
/** In CSS pixels. */
const DOT_SIZE = 9;
const DOT_TEXELS = 32;
/** How strongly a line shows through what hides it. */
const HIDDEN_OPACITY = 0.25;

/** A white disc with a dark rim, which takes a vertex's colour and stands out on any background. */
function dotTexture(): DataTexture {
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

/** Draws lines a little nearer than they are, or they would flicker in and out of the faces that they lie on. */
const liftLines: Material['onBeforeCompile'] = (shader) => {
  shader.vertexShader = shader.vertexShader.replace(
    '#include <project_vertex>',
    '$&\nmvPosition.xyz *= 0.997;\ngl_Position = projectionMatrix * mvPosition;\n' +
      'if (isOrthographic) gl_Position.xy = (projectionMatrix * vec4(mvPosition.xyz / 0.997, 1.0)).xy;',
  );
};

/** The overlay's batches and the objects that draw them, in world space whatever their parent. */
export class Layers {
  /** Apart from the other lines, so that a large fixed mesh is not rewritten on every frame. */
  readonly fixedLines = new Batch();
  /** What `fixedLines` shows. */
  fixedState: unknown[] = [];
  readonly lines = new Batch();
  readonly spikes = new Batch();
  readonly dots = new Batch();
  private readonly texture = dotTexture();
  private readonly objects: (LineSegments | Mesh | Points)[];

  constructor(parent: Object3D) {
    const look = { vertexColors: true, transparent: true, depthWrite: false, toneMapped: false, fog: false };
    const onTop = { ...look, depthTest: false };
    const hidden = new LineBasicMaterial({ ...onTop, opacity: HIDDEN_OPACITY });
    const seen = new LineBasicMaterial(look);
    seen.onBeforeCompile = liftLines;
    this.objects = [
      ...[hidden, seen].flatMap((material) =>
        [this.fixedLines, this.lines].map(({ geometry }) => new LineSegments(geometry, material)),
      ),
      new Mesh(
        this.spikes.geometry,
        new MeshBasicMaterial({ ...onTop, side: DoubleSide, forceSinglePass: true }),
      ),
      new Points(
        this.dots.geometry,
        new PointsMaterial({ ...onTop, map: this.texture, size: DOT_SIZE, sizeAttenuation: false }),
      ),
    ];
    this.objects.forEach((object, i) => {
      object.renderOrder = RENDER_ORDER + i;
      object.frustumCulled = object.matrixAutoUpdate = object.matrixWorldAutoUpdate = false;
      object.raycast = () => {};
      parent.add(object);
    });
  }

  /** Shows what has been painted since the last call. An empty batch makes no draw call. */
  finish(): void {
    for (const batch of [this.lines, this.spikes, this.dots]) batch.finish();
    for (const object of this.objects) object.visible = object.geometry.drawRange.count > 0;
  }

  dispose(): void {
    this.texture.dispose();
    for (const object of this.objects) {
      object.removeFromParent();
      object.geometry.dispose();
      (object.material as Material).dispose();
    }
  }
}
