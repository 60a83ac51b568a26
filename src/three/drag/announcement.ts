import type { RigidBody } from '../../engine/index.js';
import type { DragReport } from './drag-types.js';

const REFUSALS = { move: 'cannot move that way', turn: 'cannot turn farther', drop: 'cannot go there' };

function namesOf(bodies: readonly RigidBody[]): string {
  return new Intl.ListFormat('en').format(new Set(bodies.map(({ name }) => name || 'another object')));
}

/** The default `announce`. */
export function describeReport({
  outcome,
  label,
  distance,
  angle,
  blockedBy,
  action,
  commit,
}: DragReport): string {
  if (outcome === 'cancelled') return `${label}: cancelled.`;
  if (outcome === 'refused')
    return `${label} ${REFUSALS[action!]}${blockedBy.length > 0 ? `: blocked by ${namesOf(blockedBy)}` : ''}.`;
  const [millimetres, degrees] = [Math.round(distance * 1000), Math.round((angle * 180) / Math.PI)];
  const { support, connections, moved } = commit!;
  const facts = [
    millimetres + degrees === 0 && 'placed',
    millimetres > 0 && `moved ${millimetres / 10} cm`,
    degrees > 0 && `turned ${degrees}°`,
    support?.name && `on ${support.name}`,
    blockedBy.length > 0 && `against ${namesOf(blockedBy)}`,
    connections.length > 0 && `joined to ${namesOf(connections.map(({ other }) => other))}`,
    moved.length > 0 && `with ${namesOf(moved.map(({ body }) => body))}`,
  ];
  return `${label} ${facts.filter(Boolean).join(', ')}.`;
}

/** One for each canvas. Like the bodies' own elements it is inside the canvas, where it is not drawn. */
const regions = new WeakMap<HTMLElement, { readonly element: HTMLElement; users: number }>();

/** Returns a function that speaks, until `signal` aborts. A screen reader notices only a region that was there before. */
export function openLiveRegion(canvas: HTMLElement, signal: AbortSignal): (text: string) => void {
  const region = regions.get(canvas) ?? { element: canvas.ownerDocument.createElement('p'), users: 0 };
  const { element } = region;
  regions.set(canvas, region);
  element.ariaLive = 'polite';
  if (region.users++ === 0) canvas.append(element);
  signal.addEventListener('abort', () => --region.users === 0 && element.remove());
  // A new node each time, so that the same words are read again after the next key.
  return (text) => {
    element.replaceChildren(Object.assign(canvas.ownerDocument.createElement('span'), { textContent: text }));
  };
}
