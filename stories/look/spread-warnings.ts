/** In CSS pixels: the room between two warnings, and to the canvas's edge. */
const MARGIN = 3;

const meet = (a: DOMRect, b: DOMRect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Shifts a canvas's warnings into it, and down past the page's panels and each other. */
export function spreadWarnings(canvas: HTMLElement): void {
  const bounds = canvas.getBoundingClientRect();
  const taken = [...document.querySelectorAll('.panel')].map((panel) => panel.getBoundingClientRect());
  for (const label of canvas.parentElement!.querySelectorAll<HTMLElement>('.label.warning:not([hidden])')) {
    label.style.margin = '0';
    const pinned = label.getBoundingClientRect();
    const box = DOMRect.fromRect(pinned);
    box.x = Math.max(bounds.left + MARGIN, Math.min(box.x, bounds.right - box.width - MARGIN));
    box.y = Math.max(bounds.top + MARGIN, box.y);
    for (const other of taken.sort((a, b) => a.top - b.top))
      if (meet(box, other)) box.y = other.bottom + MARGIN;
    taken.push(box);
    label.style.margin = `${Math.round(box.y - pinned.y)}px 0 0 ${Math.round(box.x - pinned.x)}px`;
  }
}
