/** In a file of its own, since a page can never lift a content security policy. */
import { createRef } from 'react';
import { Clearance, Debug, type RigidBody } from 'react-three-bodies';
import { expect, test } from 'vitest';
import { frames } from './input.js';
import { Crate, mount } from './scene.js';

test("E5: under default-src 'self' a label is on its line, and no style is refused", async () => {
  const policy = document.createElement('meta');
  policy.httpEquiv = 'Content-Security-Policy';
  policy.content = "default-src 'self'";
  document.head.append(policy);
  const refused: string[] = [];
  document.addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
    if (effectiveDirective.startsWith('style')) refused.push(effectiveDirective);
  });

  const [a, b] = [createRef<RigidBody>(), createRef<RigidBody>()];
  const { pixel } = await mount(
    <>
      <Crate bodyRef={a} position={[-3, 0.5, 0]} />
      <Crate bodyRef={b} position={[4, 0.5, 0]} />
      <Clearance a={a} b={b} plane="xz" />
      <Debug stats />
    </>,
  );
  const { x, y, width, height } = document.querySelector('[data-clearance]')!.getBoundingClientRect();
  const middle = pixel(0.5, 0.5, 0);
  expect(Math.hypot(x + width / 2 - middle.x, y + height / 2 - middle.y)).toBeLessThan(1);
  expect(refused).toEqual([]);

  // The policy is in force.
  document.body.setAttribute('style', 'color:red');
  await frames();
  expect(refused).toEqual(['style-src-attr']);
});
