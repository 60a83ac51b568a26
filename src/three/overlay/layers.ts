import {
  type Camera,
  DoubleSide,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  type Points,
} from 'three';
import { Batch } from './batch.js';
import { dotsAsPoints, dotsAsSquares, dotTexture } from './dots.js';

const RENDER_ORDER = 1e6;
/** How strongly a line shows through what hides it. */
const HIDDEN_OPACITY = 0.25;
/** How much nearer lines are drawn: a share of their distance or, with no perspective, of the view's height. */
const LIFT = 0.003;

const lift = new Matrix4();

/**
 * Moves lines along the camera's rays, which leaves them where they are on the screen. They would otherwise flicker
 * in and out of the faces that they lie on.
 */
function liftTowards(camera: Camera, lines: Object3D): void {
  const { matrixWorldInverse, projectionMatrix } = camera;
  if ('isOrthographicCamera' in camera)
    lift.makeTranslation(0, 0, (2 * LIFT) / Math.abs(projectionMatrix.elements[5]));
  else lift.makeScale(1 - LIFT, 1 - LIFT, 1 - LIFT);
  lines.matrixWorld.copy(matrixWorldInverse).invert().multiply(lift).multiply(matrixWorldInverse);
}

interface Layer {
  /** What it shows. */
  batch: Batch;
  object: LineSegments | Mesh | Points;
  /** Where the object's vertices are, if it does not draw `batch` as it is. */
  source?: Batch;
}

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
  private readonly layers: Layer[];

  constructor(parent: Object3D, isWebGPU: boolean) {
    const { fixedLines, lines, spikes, dots } = this;
    const look = { vertexColors: true, transparent: true, depthWrite: false, toneMapped: false, fog: false };
    const onTop = { ...look, depthTest: false };
    const linesOf = (material: Material): Layer[] =>
      [fixedLines, lines].map((batch) => ({ batch, object: new LineSegments(batch.geometry, material) }));
    const hidden = linesOf(new LineBasicMaterial({ ...onTop, opacity: HIDDEN_OPACITY }));
    const seen = linesOf(new LineBasicMaterial(look));
    for (const { object } of seen)
      object.onBeforeRender = (_renderer, _scene, camera) => liftTowards(camera, object);
    const faces = new MeshBasicMaterial({ ...onTop, side: DoubleSide, forceSinglePass: true });
    this.layers = [
      ...hidden,
      ...seen,
      { batch: spikes, object: new Mesh(spikes.geometry, faces) },
      { batch: dots, ...(isWebGPU ? dotsAsSquares : dotsAsPoints)(dots, { ...onTop, map: this.texture }) },
    ];
    this.layers.forEach(({ object }, i) => {
      object.renderOrder = RENDER_ORDER + i;
      object.frustumCulled = object.matrixAutoUpdate = object.matrixWorldAutoUpdate = false;
      object.raycast = () => {};
      parent.add(object);
    });
  }

  /** Shows what has been painted since the last call. An empty batch makes no draw call. */
  finish(): void {
    for (const batch of [this.lines, this.spikes, this.dots]) batch.finish();
    for (const { batch, object, source = batch } of this.layers) {
      object.geometry = source.geometry;
      object.visible = batch.geometry.drawRange.count > 0;
    }
  }

  dispose(): void {
    this.texture.dispose();
    for (const { object } of this.layers) {
      object.removeFromParent();
      object.geometry.dispose();
      (object.material as Material).dispose();
    }
  }
}
