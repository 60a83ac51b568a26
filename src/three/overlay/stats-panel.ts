import type { PhysicsWorld } from '../../engine/index.js';

const STYLE =
  'position:absolute;top:8px;left:8px;margin:0;padding:8px 10px;border-radius:6px;pointer-events:none;' +
  'background:#14181fdd;color:#f1f5f9;font:11px/1.45 ui-monospace,monospace';
/** Seconds between updates while the numbers change on every frame, so that they can be read. */
const INTERVAL = 0.25;

/** The world's counts and timings, in a corner of the canvas's parent element. */
export class StatsPanel {
  private readonly element: HTMLElement;
  private shownAt = -Infinity;

  constructor(parent: Element) {
    this.element = parent.ownerDocument.createElement('pre');
    this.element.style.cssText = STYLE;
    parent.append(this.element);
  }

  /** A world that is not moving shows no timings, so that its picture is the same every time. */
  update(world: PhysicsWorld, now: number, isMoving: boolean): void {
    if (isMoving && now - this.shownAt < INTERVAL) return;
    this.shownAt = now;
    const { backend, bodies, awakeBodies: awake, pairs, contacts, joints, time } = world.stats;
    const rows: [string, unknown][] = Object.entries({
      step: world.stepCount,
      bodies,
      awake,
      pairs,
      contacts,
      joints,
      backend,
    });
    if (isMoving) for (const [stage, ms] of Object.entries(time)) rows.push([stage, `${ms.toFixed(2)} ms`]);
    const text = rows.map(([name, value]) => name.padEnd(12) + `${value}`.padStart(8)).join('\n');
    if (text !== this.element.textContent) this.element.textContent = text;
  }

  remove(): void {
    this.element.remove();
  }
}
