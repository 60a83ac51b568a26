import { Box2, Vector2 } from 'three';
import { placeLabel } from './label-layout.js';
import type { ScreenLine } from './screen-line.js';

const PINNED = 'position:absolute;top:0;left:0;pointer-events:none;visibility:hidden;';
const LABEL_STYLE = `${PINNED}padding:1px 7px;border-radius:9px;color:#fff;font-size:12px;font-weight:700;line-height:16px;white-space:nowrap`;
const LEADER_STYLE = `${PINNED}height:1px;transform-origin:0 50%`;
/** In CSS pixels: a label farther than this from its line is tied to it by a leader. */
const LEADER_FROM = 12;
/** The page's own elements that labels keep off. */
const AVOIDED = '[data-clearance-avoid]';

/** What a label says, and how it looks. */
export interface LabelContent {
  readonly text: string;
  readonly color: string;
  readonly className: string;
  readonly isBroken: boolean;
}

/** The labels of each canvas, oldest first, whatever worlds and views they belong to. */
const labelsOn = new WeakMap<HTMLElement, Set<Label>>();
const waiting = new WeakSet<HTMLElement>();

/** An HTML label over a canvas. Its style is set by script alone, which a strict content security policy allows. */
export class Label {
  private readonly element: HTMLElement;
  private readonly leader: HTMLElement;
  private isBroken = false;

  /** `locate` says where its line is, given the canvas's box. It is asked once the frame has been rendered. */
  constructor(
    private readonly canvas: HTMLElement,
    private readonly locate: (canvasBox: Box2) => ScreenLine | null,
  ) {
    [this.element, this.leader] = [LABEL_STYLE, LEADER_STYLE].map((style) => {
      const element = canvas.ownerDocument.createElement('div');
      element.style.cssText = style;
      return element;
    });
    canvas.after(this.leader);
    canvas.parentElement!.append(this.element);
    labelsOn.set(canvas, (labelsOn.get(canvas) ?? new Set<Label>()).add(this));
  }

  /** Call it on each frame. With no content it is hidden. */
  show(content: LabelContent | null): void {
    const { element, leader, canvas } = this;
    element.hidden = !content;
    if (content) {
      this.isBroken = content.isBroken;
      element.className = content.className;
      element.setAttribute('data-clearance', content.isBroken ? 'broken' : 'kept');
      element.style.background = leader.style.background = content.color;
      if (element.textContent !== content.text) element.textContent = content.text;
    }
    if (waiting.has(canvas)) return;
    waiting.add(canvas);
    // By then every label has its text and the camera has stopped moving, and the page is not yet painted.
    queueMicrotask(() => Label.arrange(canvas));
  }

  remove(): void {
    labelsOn.get(this.canvas)!.delete(this);
    this.element.remove();
    this.leader.remove();
  }

  /** Reads all of the page's layout before it writes any. Broken rules get the first choice of places. */
  private static arrange(canvas: HTMLElement): void {
    waiting.delete(canvas);
    const canvasBox = new Box2(new Vector2(), new Vector2(canvas.clientWidth, canvas.clientHeight));
    const taken = avoidedBoxes(canvas);
    const labels = [...labelsOn.get(canvas)!].sort((a, b) => Number(b.isBroken) - Number(a.isBroken));
    const sizes = labels.map(({ element }) => new Vector2(element.offsetWidth, element.offsetHeight));
    labels.forEach((label, i) => {
      const line = sizes[i].x > 0 ? label.locate(canvasBox) : null;
      const box = line && placeLabel(line, sizes[i], taken);
      label.element.style.visibility = box ? '' : 'hidden';
      label.leader.style.visibility = 'hidden';
      if (!box) return;
      taken.push(box);
      label.moveTo(box, line);
    });
  }

  private moveTo(box: Box2, line: ScreenLine): void {
    const centre = box.getCenter(new Vector2());
    this.element.style.transform = `translate(${Math.round(centre.x)}px,${Math.round(centre.y)}px) translate(-50%,-50%)`;
    const along = line.to.clone().sub(line.from);
    const share = centre.clone().sub(line.from).dot(along) / (along.lengthSq() || 1);
    const foot = line.from.clone().lerp(line.to, Math.min(Math.max(share, 0), 1));
    if (box.distanceToPoint(foot) <= LEADER_FROM) return;
    const { style } = this.leader;
    style.visibility = '';
    style.width = `${centre.sub(foot).length()}px`;
    style.transform = `translate(${foot.x}px,${foot.y}px) rotate(${centre.angle()}rad)`;
  }
}

/** In the canvas's own pixels, even if CSS scales it. */
function avoidedBoxes(canvas: HTMLElement): Box2[] {
  const origin = canvas.getBoundingClientRect();
  const scale = canvas.clientWidth / origin.width;
  const inCanvas = (x: number, y: number): Vector2 =>
    new Vector2(x - origin.x, y - origin.y).multiplyScalar(scale);
  return [...(canvas.getRootNode() as ParentNode).querySelectorAll(AVOIDED)]
    .map((element) => element.getBoundingClientRect())
    .filter(({ width }) => width > 0)
    .map(({ left, top, right, bottom }) => new Box2(inCanvas(left, top), inCanvas(right, bottom)));
}
