import { Box2, type Object3D, Vector2, Vector4 } from 'three';
import { TOUCH } from '../../engine/collision/tolerances.js';
import type { SignedDistance } from '../../engine/index.js';
import { RootGroup } from '../root-group.js';
import { DimensionLine } from './dimension-line.js';
import { Label } from './label.js';
import { formatLength, type LengthUnit } from './length-units.js';
import { projectLine, type ScreenLine } from './screen-line.js';
import type { View } from './screen.js';

/** The props of `<Clearance>` that say how a gap is shown, with their defaults filled in. */
export interface ClearanceLook {
  unit: LengthUnit;
  min: number;
  color: string;
  brokenColor: string;
  className: string;
}

/** What a marker reads of Fiber's state. */
interface Stage extends View {
  readonly gl: { readonly domElement?: HTMLElement };
  /** Only a portal has one. */
  readonly previousRoot?: unknown;
}

/** Shows a gap as a dimension line in the scene, and as a label over the canvas. */
export class ClearanceMarker {
  private readonly group: RootGroup;
  private readonly line: DimensionLine;
  /** With no page, as under a test renderer in Node, there is none. */
  private readonly label: Label | undefined;
  private gap: SignedDistance | null = null;
  /** Where on the canvas this frame has drawn the line, if it has. */
  private viewport: Box2 | null = null;

  constructor(
    private readonly anchor: Object3D,
    private readonly unitsPerMeter: number,
    private readonly getStage: () => Stage,
  ) {
    this.group = new RootGroup('Clearance', anchor);
    this.line = new DimensionLine(this.group.object);
    const canvas = getStage().gl.domElement;
    if (!canvas?.parentElement) return;
    this.label = new Label(canvas, (canvasBox) => this.locate(canvasBox));
    this.line.shaft.onBeforeRender = (renderer, _scene, camera) => {
      const stage = getStage();
      if (!stage.previousRoot || camera !== stage.camera) return;
      const { x, y, width, height } = renderer.getViewport(new Vector4());
      // `WebGLRenderer` counts from the bottom, and `WebGPURenderer` from the top.
      const top = 'isWebGPURenderer' in renderer ? y : renderer.getSize(new Vector2()).y - y - height;
      this.viewport = new Box2(new Vector2(x, top), new Vector2(x + width, top + height));
    };
  }

  /** Call it on each frame. With no gap, the line and the label are hidden. */
  draw(gap: SignedDistance | null, { unit, min, color, brokenColor, className }: ClearanceLook): void {
    this.gap = gap;
    this.viewport = null;
    this.anchor.visible = !!gap;
    this.group.followAnchor();
    if (!gap || !this.group.object.visible) return this.label?.show(null);
    const isBroken = gap.distance < min - TOUCH * this.unitsPerMeter;
    const paint = isBroken ? brokenColor : color;
    const stage = this.getStage();
    stage.camera.updateMatrixWorld();
    this.line.layOut(gap, paint, stage);
    const format = (length: number): string => formatLength(length / this.unitsPerMeter, unit);
    const text = format(gap.distance) + (isBroken && min ? ` (min ${format(min)})` : '');
    this.label?.show({ text, color: paint, className, isBroken });
  }

  remove(): void {
    this.label?.remove();
    this.line.dispose();
    this.group.object.removeFromParent();
  }

  /** A portal such as drei's `<View>` draws on a part of the canvas, or not at all, and only the renderer knows which. */
  private locate(canvasBox: Box2): ScreenLine | null {
    const { camera, previousRoot } = this.getStage();
    const viewport = previousRoot ? this.viewport : canvasBox;
    return (
      this.gap && viewport && projectLine([this.gap.pointA, this.gap.pointB], camera, viewport, canvasBox)
    );
  }
}
