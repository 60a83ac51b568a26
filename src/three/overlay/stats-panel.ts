import type { WorldDriver } from '../driver/world-driver.js';

const STYLE =
  'position:absolute;top:8px;left:8px;margin:0;padding:8px 10px;border-radius:6px;pointer-events:none;' +
  'background:#14181fdd;color:#f1f5f9;font:11px/1.45 ui-monospace,monospace';
/** Seconds between updates while the numbers change on every frame, so that they can be read. */
const INTERVAL = 0.25;

/** Shows the world's counts and timings in a corner of `parent`. Returns the function that takes them away. */
export function showStats(driver: WorldDriver, parent: Element): () => void {
  const panel = parent.appendChild(parent.ownerDocument.createElement('pre'));
  panel.style.cssText = STYLE;
  let shownAt = -Infinity;
  const stop = driver.onFrame(() => {
    const { world, running } = driver;
    const isMoving = running && world.internals.awakeCount > 0;
    if (isMoving && driver.time - shownAt < INTERVAL) return;
    shownAt = driver.time;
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
    // A still world shows no timings, so that its picture is the same every time.
    if (isMoving) for (const [stage, ms] of Object.entries(time)) rows.push([stage, `${ms.toFixed(2)} ms`]);
    const text = rows.map(([name, value]) => name.padEnd(12) + `${value}`.padStart(8)).join('\n');
    if (text !== panel.textContent) panel.textContent = text;
  });
  return () => {
    stop();
    panel.remove();
  };
}
