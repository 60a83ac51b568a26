import type { Mesh, MeshBasicMaterial, Object3D } from 'three';
import { TOUCH } from '../../engine/collision/tolerances.js';
import type { SignedDistance } from '../../engine/index.js';
import { formatLength, layOutLabel, layOutLine, type LengthUnit } from './dimension-line.js';
import type { View } from './screen.js';

/** The props of `<Clearance>` that say how a gap is shown, with their defaults filled in. */
export interface ClearanceLook {
  unit: LengthUnit;
  min: number;
  color: string;
  brokenColor: string;
  className: string;
}

const LABEL_STYLE =
  'position:absolute;top:0;left:0;padding:1px 7px;border-radius:9px;color:#fff;font-size:12px;font-weight:700;line-height:16px;white-space:nowrap;pointer-events:none';

/** Shows a gap as a dimension line in the scene, and as a label over the canvas. */
export class ClearanceMarker {
  private readonly label: HTMLElement | undefined;

  /** With no `labelParent`, as under a test renderer in Node, there is no label. */
  constructor(
    private readonly look: ClearanceLook,
    private readonly unitsPerMeter: number,
    labelParent: HTMLElement | null | undefined,
  ) {
    this.label = labelParent?.appendChild(labelParent.ownerDocument.createElement('div'));
    this.label?.setAttribute('style', LABEL_STYLE);
  }

  /** `line` holds the meshes that `layOutLine` takes. With no gap, it and the label are hidden. */
  draw(gap: SignedDistance | null, line: Object3D, view: View): void {
    const { label } = this;
    const { min, color, brokenColor, className } = this.look;
    line.visible = !!gap;
    if (label) label.hidden = !gap;
    if (!gap) return;
    const isBroken = gap.distance < min - TOUCH * this.unitsPerMeter;
    const paint = isBroken ? brokenColor : color;
    view.camera.updateMatrixWorld();
    for (const mesh of line.children as Mesh<never, MeshBasicMaterial>[]) mesh.material.color.set(paint);
    layOutLine(line.children, gap, view);
    if (!label) return;
    layOutLabel(label, gap, view);
    label.className = className;
    label.setAttribute('data-clearance', isBroken ? 'broken' : 'kept');
    label.style.background = paint;
    label.textContent = this.format(gap.distance) + (isBroken && min ? ` (min ${this.format(min)})` : '');
  }

  remove(): void {
    this.label?.remove();
  }

  private format(length: number): string {
    return formatLength(length / this.unitsPerMeter, this.look.unit);
  }
}
