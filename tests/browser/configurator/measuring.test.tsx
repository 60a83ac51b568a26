import { createRef, type ReactElement } from 'react';
import {
  Clearance,
  Draggable,
  useClearance,
  useDragState,
  useOverlaps,
  type ClearanceProps,
  type RigidBody,
  type SignedDistance,
} from 'react-three-bodies';
import { Vector3, type Mesh } from 'three';
import { describe, expect, test } from 'vitest';
import { drag, frames, mouse } from './input.js';
import { Crate, expectAt, mount } from './scene.js';

const [a, b] = [createRef<RigidBody>(), createRef<RigidBody>()];
const label = (): HTMLElement => document.querySelector('[data-clearance]')!;

/** Two cubes turned by 45°, with 0.6 m between their nearest edges. */
function pair(props: Partial<ClearanceProps>, scale = 1): ReactElement {
  const x = (0.3 + Math.SQRT1_2) * scale;
  const cube = { scale, rotation: [0, Math.PI / 4, 0] as const };
  return (
    <>
      <group position={[5, 1, 0]} rotation-z={1} scale={3}>
        <Clearance a={a} b={b} {...props} />
      </group>
      <Crate name="a" bodyRef={a} position={[-x, 0, 0]} {...cube} />
      <Draggable>
        <Crate name="b" bodyRef={b} position={[x, 0, 0]} {...cube} />
      </Draggable>
    </>
  );
}

describe('<Clearance>', () => {
  test('C7: two turned boxes 0.6 m apart break a 0.9 m rule, until one is dragged away', async () => {
    let gap: SignedDistance | null = null;
    const Reader = (): null => ((gap = useClearance(a, b)), null);
    const { pixel, root } = await mount(
      <>
        <Reader />
        {pair({ min: 0.9 })}
      </>,
    );
    const { distance, pointA, pointB } = gap!;
    expect(distance).toBeCloseTo(0.6, 9);
    expectAt(pointA, [-0.3, pointB.y, 0], 1e-9);
    expectAt(pointB, [0.3, pointA.y, 0], 1e-9);
    expect(label().textContent).toBe('60 cm (min 90 cm)');
    expect(label().dataset.clearance).toBe('broken');

    const line = root()
      .scene.getObjectsByProperty('isMesh', true)
      .find((mesh) => (mesh as Mesh).geometry.type === 'CylinderGeometry')!;
    expectAt(new Vector3(0, 0.5, 0).applyMatrix4(line.matrixWorld), [0.3, pointB.y, 0], 1e-9);
    const { left, right } = label().getBoundingClientRect();
    expect(Math.abs((left + right) / 2 - pixel(0, pointA.y, 0).x)).toBeLessThan(1);

    await drag(mouse, pixel(1, 0.5, 0), pixel(1.3, 0.5, 0));
    expect(label().textContent).toBe('90 cm');
    expect(label().dataset.clearance).toBe('kept');
  });

  test('the label is in its own unit in a world of millimetres, and goes with its bodies', async () => {
    const { render } = await mount(null, {
      world: { paused: true, unitsPerMeter: 1000 },
      camera: [0, 9000, 7000],
    });
    for (const [unit, text] of [
      ['mm', '600 mm'],
      ['cm', '60 cm'],
      ['m', '0.6 m'],
      ['in', '23.62 in'],
    ] as const) {
      await render(pair({ unit, min: 500 }, 1000));
      expect(label().textContent).toBe(text);
    }
    a.current!.remove();
    await frames();
    expect(label().checkVisibility()).toBe(false);
    await render(null);
    expect(label()).toBeNull();
  });
});

test('the hooks render only when their answer changes', async () => {
  const seen = { overlaps: [] as unknown[], clearance: [] as unknown[], drag: [] as unknown[] };
  const Overlaps = (): null => (seen.overlaps.push(useOverlaps(a)[0]?.depth), null);
  const Distance = (): null => (seen.clearance.push(useClearance(a, b)?.distance), null);
  const Drag = (): null => (seen.drag.push(useDragState().dragging), null);
  const { pixel, world, body } = await mount(
    <>
      <Overlaps />
      <Distance />
      <Crate name="a" bodyRef={a} />
      <Crate name="b" bodyRef={b} position={[1, 0.5, 0]} />
      <Crate name="falling" type="dynamic" position={[-3, 0, 0]} />
      <Draggable>
        <Crate position={[0, 0.5, 2]}>
          <Drag />
        </Crate>
      </Draggable>
    </>,
    { world: {} },
  );
  /** What each hook gave since the last call. StrictMode renders everything twice. */
  const renders = (): Record<string, unknown[]> =>
    Object.fromEntries(
      Object.entries(seen).map(([hook, values]) => [hook, values.splice(0).filter((_, i) => i % 2)]),
    );
  const NONE = { overlaps: [], clearance: [], drag: [] };

  await mouse.down(pixel(0, 1, 2));
  renders();
  await mouse.move(pixel(0, 1, 1.5));
  expect(renders()).toEqual({ ...NONE, drag: [true] });
  const { stepCount } = world;
  for (const x of [0.2, 0.4, 0.6]) await mouse.move(pixel(x, 1, 1.01));
  expect(world.stepCount).toBeGreaterThan(stepCount);
  expect(renders()).toEqual(NONE);

  body('b').setPosition([0.998, 0.5, 0]);
  await frames(4);
  expect(renders()).toEqual({
    ...NONE,
    overlaps: [expect.closeTo(0.002, 9)],
    clearance: [expect.closeTo(-0.002, 9)],
  });
  body('b').remove();
  await frames(4);
  expect(renders()).toEqual({ ...NONE, overlaps: [undefined], clearance: [undefined] });
});
