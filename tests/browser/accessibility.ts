import axe from 'axe-core';
import { expect } from 'vitest';

/** Fails on whatever axe finds wrong with the HTML in `element`, and names the rule and the element. */
export async function expectAccessible(element: Element): Promise<void> {
  const { violations } = await axe.run(element, { resultTypes: ['violations'] });
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
  );
  expect(faults, 'what axe found').toEqual([]);
}
