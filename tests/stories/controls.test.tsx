import type { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../browser/accessibility.js';
import { captions, drawnPoints, expectReadable, isInView, onCanvas } from './sight.js';
import { allStories } from './story-page.js';
import { pass } from './test-clock.js';
import { at, DEVICES, find, moveTo, PATIENT, pieces, setControls, useVisits, view, visit } from './visit.js';

const page = useVisits();
/** The inspector and the configurators have tests of their own. */
const stories = allStories().filter(({ story }) => /^(basics|scenes)-/.test(story.id));

/** Their cameras follow the player through more than fits the view. Their own tests keep the player in sight. */
const ROAMING = ['scenes-playground--playground', 'scenes-car-on-hills--car-on-hills'];
/** Its bodies fall in from above the canvas. */
const RAIN = 'basics-raining-hulls--raining-hulls';
/** A crash may throw this share of the bodies out of view. */
const DEBRIS = 0.1;
/** In pixels. A label that gave way by more would seem to name something else. */
const LABEL_REACH = 24;

/** The defaults, each control at either end, and all of them at the same end. */
function settingsOf({ args, argTypes }: (typeof stories)[number]['story']): object[] {
  const ends = Object.entries(args).map(([name, value]) => {
    const { min, max } =
      typeof value === 'boolean'
        ? { min: false, max: true }
        : (argTypes[name].control as { min: number; max: number });
    expect([min, max], `the ends of ${name}`).not.toContain(undefined);
    return [{ [name]: min }, { [name]: max }];
  });
  const together = [0, 1].map((end) => Object.assign({}, ...ends.map((pair) => pair[end])));
  const settings = [{}, ...ends.flat(), ...together].map((changes) => ({ ...args, ...changes }));
  return [...new Map(settings.map((it) => [JSON.stringify(it), it])).values()];
}

const isOverhead = (point: Vector3): boolean => onCanvas(point).y > 1 || point.y > view().camera.position.y;

/** Where the bodies are at each half second. Thousands are slow, so those are followed only until they land. */
async function film(): Promise<Vector3[][]> {
  const stills = [pieces().map(at)];
  const seconds = pieces().length > 1000 ? 1 : 5;
  while (stills.length <= 2 * seconds) {
    await pass(0.5);
    stills.push(pieces().map(at));
  }
  return stills;
}

describe.each(stories)('$title', ({ story }) => {
  const isLost = (point: Vector3): boolean => !isInView(point) && !(story.id === RAIN && isOverhead(point));

  test('stays in view and can be read, with its controls at their extremes', async () => {
    const devices = [...DEVICES];
    await visit(story.id, devices[0]);
    for (const [i, args] of settingsOf(story).entries()) {
      if (i > 0) await setControls(args);
      const start = [...drawnPoints(), ...pieces().map(at)];
      const stills = await film();
      expect(start.length).toBeGreaterThan(0);
      // One run serves both widths, since only the camera depends on them.
      for (const device of devices) {
        await moveTo(device);
        const situation = `on a ${device.name} with ${JSON.stringify(args)}`;
        expectReadable(situation);
        expect(page.element.scrollWidth, `the page's width ${situation}`).toBe(device.size[0]);
        if (ROAMING.includes(story.id)) continue;
        expect.soft(start.filter(isLost).length, `points out of view at the start ${situation}`).toBe(0);
        const lost = Math.max(...stills.map((still) => still.filter(isLost).length));
        expect.soft(lost, `bodies out of view ${situation}`).toBeLessThanOrEqual(DEBRIS * stills[0].length);
        for (const { hidden, textContent, style } of captions('.label')) {
          expect.soft(hidden, `whether "${textContent}" is hidden ${situation}`).toBe(false);
          const shift = Math.hypot(parseFloat(style.marginLeft), parseFloat(style.marginTop));
          expect.soft(shift, `how far "${textContent}" gave way ${situation}`).toBeLessThan(LABEL_REACH);
        }
      }
      devices.reverse();
    }
  });

  test('says so if it can be clicked or dragged, and its page is accessible', async () => {
    await visit(story.id);
    await pass(0.1);
    if (view().internal.interaction.length > 0 || find('.gamepad'))
      await expect.poll(() => page.element.innerText, PATIENT).toMatch(/\b(click|drag|press|stick)\b/i);
    await expectAccessible(page.element);
  });
});
