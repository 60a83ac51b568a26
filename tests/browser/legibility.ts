/** Measures whether the text on a page can be read: its size, its contrast, and what it runs into. */
import { Color } from 'three';
import { expect } from 'vitest';

/** In CSS pixels, as drawn. */
const SMALLEST_TEXT = 12;
/** WCAG's level AA. */
const LEAST_CONTRAST = 4.5;
const STAGE_BACKGROUND = '#f1eee8';

interface Line {
  text: string;
  element: Element;
  size: number;
  box: DOMRect;
}

const meet = (a: DOMRect, b: DOMRect): boolean =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;

const holds = (outer: DOMRect, inner: DOMRect): boolean =>
  outer.left <= inner.left &&
  inner.right <= outer.right &&
  outer.top <= inner.top &&
  inner.bottom <= outer.bottom;

function isScrolledAway(element: Element | null, box: DOMRect): boolean {
  if (!element) return false;
  if (getComputedStyle(element).overflowY === 'auto') return !holds(element.getBoundingClientRect(), box);
  return isScrolledAway(element.parentElement, box);
}

function linesIn(host: Element): Line[] {
  const lines: Line[] = [];
  const nodes = document.createTreeWalker(host, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (nodes.nextNode()) {
    const text = nodes.currentNode.textContent!.trim();
    const element = nodes.currentNode.parentElement!;
    if (!text || !element.checkVisibility({ visibilityProperty: true })) continue;
    const zoom = element instanceof SVGGraphicsElement ? element.getScreenCTM()!.a : 1;
    const size = zoom * parseFloat(getComputedStyle(element).fontSize);
    range.selectNode(nodes.currentNode);
    for (const { x, y, width, height } of range.getClientRects()) {
      // A line's box has blank room above and below the letters.
      const box = new DOMRect(x, y + (height - size) / 2, width, size);
      if (!isScrolledAway(element, box)) lines.push({ text, element, size, box });
    }
  }
  return lines;
}

/** In SVG that is the text's halo, or else the last rectangle of its pane that lies under it. */
function backdropOf(element: Element | null, box: DOMRect): string {
  if (!element) return STAGE_BACKGROUND;
  const { stroke, backgroundColor } = getComputedStyle(element);
  if (element instanceof SVGElement) {
    const rectangles = [...element.closest('.pane')!.querySelectorAll(':scope > rect')];
    const under = rectangles.filter((rectangle) => meet(rectangle.getBoundingClientRect(), box));
    return stroke === 'none' ? getComputedStyle(under.at(-1)!).fill : stroke;
  }
  return backgroundColor === 'rgba(0, 0, 0, 0)' ? backdropOf(element.parentElement, box) : backgroundColor;
}

function contrastOf({ element, box }: Line): number {
  const { color, fill } = getComputedStyle(element);
  const luminances = [element instanceof SVGElement ? fill : color, backdropOf(element, box)]
    .map((colour) => new Color(colour))
    .map(({ r, g, b }) => 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
  return Math.max(...luminances) / Math.min(...luminances);
}

/** What a line must stay inside: its pane of a drawing, its control or card, or else the page. */
function frameOf(element: Element): DOMRect {
  const frame = element.closest('.pane')?.querySelector('rect') ?? element.closest('button, .panel, main');
  return frame?.getBoundingClientRect() ?? new DOMRect(0, -scrollY, innerWidth, Infinity);
}

function faultsOf(line: Line, others: Line[]): string[] {
  const { text, element, size, box } = line;
  const contrast = element.closest(':disabled') ? Infinity : contrastOf(line);
  return [
    size < SMALLEST_TEXT && `is ${size} px high`,
    contrast < LEAST_CONTRAST && `has a contrast of ${contrast.toFixed(2)}`,
    !holds(frameOf(element), box) && 'leaves its frame',
    ...others.map((other) => meet(box, other.box) && `runs into "${other.text}"`),
  ].flatMap((fault) => (fault ? [`"${text}" ${fault}`] : []));
}

/** Fails on text that is small, faint, cut off or on other text, and on a page that scrolls sideways. */
export function expectLegible(host: Element, where = 'the page'): void {
  const lines = linesIn(host);
  expect(lines.length, where).toBeGreaterThan(0);
  expect(
    lines.flatMap((line, i) => faultsOf(line, lines.slice(i + 1))),
    where,
  ).toEqual([]);
  expect(document.documentElement.scrollWidth, where).toBeLessThanOrEqual(innerWidth);
}
