/** In CSS pixels: the room between two labels, and to the canvas's edge. */
const MARGIN = 3;

const OBSTACLES = '.panel, .hint, .gamepad > *';

const meet = (a: DOMRect, b: DOMRect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** The nearest place to `pinned` that is inside `bounds`, and clear of whatever is `taken`. */
function freePlace(pinned: DOMRect, bounds: DOMRect, taken: DOMRect[]): DOMRect {
  const { x, y, width, height } = pinned;
  const inside = (left: number, top: number): DOMRect =>
    new DOMRect(
      Math.max(bounds.left + MARGIN, Math.min(left, bounds.right - width - MARGIN)),
      Math.max(bounds.top + MARGIN, Math.min(top, bounds.bottom - height - MARGIN)),
      width,
      height,
    );
  const beside = ({ left, top, right, bottom }: DOMRect): DOMRect[] => [
    inside(x, bottom + MARGIN),
    inside(x, top - MARGIN - height),
    inside(right + MARGIN, y),
    inside(left - MARGIN - width, y),
  ];
  const shift = (place: DOMRect): number => Math.hypot(place.x - x, place.y - y);
  const places = [inside(x, y), ...taken.flatMap(beside)].sort((a, b) => shift(a) - shift(b));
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
