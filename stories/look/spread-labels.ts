/** In CSS pixels: the room between two labels, and to the canvas's edge. */
const MARGIN = 3;

const OBSTACLES = '.panel, .hint, .gamepad > *';

const meet = (a: DOMRect, b: DOMRect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** The nearest place to `pinned` that is inside `bounds`, and above or below whatever is `taken`. */
function freePlace(pinned: DOMRect, bounds: DOMRect, taken: DOMRect[]): DOMRect {
  const { width, height } = pinned;
  const x = Math.max(bounds.left + MARGIN, Math.min(pinned.x, bounds.right - width - MARGIN));
  const places = [pinned.y, ...taken.flatMap(({ top, bottom }) => [bottom + MARGIN, top - MARGIN - height])]
    .map((y) => Math.max(bounds.top + MARGIN, Math.min(y, bounds.bottom - height - MARGIN)))
    .sort((a, b) => Math.abs(a - pinned.y) - Math.abs(b - pinned.y))
    .map((y) => new DOMRect(x, y, width, height));
  return places.find((place) => !taken.some((other) => meet(place, other))) ?? places[0];
}

/** Shifts a canvas's labels into it, and clear of the page's panels and each other. */
export function spreadLabels(canvas: HTMLElement): void {
  const labels = [...canvas.parentElement!.querySelectorAll<HTMLElement>('.label:not([hidden])')];
  for (const label of labels) label.style.margin = '0';
  const bounds = canvas.getBoundingClientRect();
  const taken = [...document.querySelectorAll(OBSTACLES)].map((it) => it.getBoundingClientRect());
  labels
    .map((label) => label.getBoundingClientRect())
    .forEach((pinned, i) => {
      const place = freePlace(pinned, bounds, taken);
      taken.push(place);
      labels[i].style.margin = `${Math.round(place.y - pinned.y)}px 0 0 ${Math.round(place.x - pinned.x)}px`;
    });
}
