import { createRef, type ReactElement } from 'react';
import {
  Body,
  box,
  Clearance,
  Draggable,
  useClearance,
  useDragState,
  useOverlaps,
  type ClearanceProps,
  type RigidBody,
  type SignedDistance,
} from 'react-three-bodies';
import { Vector3, type Mesh, type Object3D } from 'three';
import { describe, expect, test } from 'vitest';
import { drag, frames, mouse } from './input.js';
import { Crate, expectAt, mount, names, Room } from './scene.js';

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

/** The two ends of the one dimension line. */
function endsIn(scene: Object3D): Vector3[] {
  const [, ...dots] = scene.getObjectByName('Clearance')!.children;
  return dots.map(({ matrixWorld }) => new Vector3().setFromMatrixPosition(matrixWorld));
}

describe('<Clearance direction>', () => {
  test('runs along a slanted wall from the middle of a side, past its own handle, to whatever comes first', async () => {
    const scene = (props: Partial<ClearanceProps>): ReactElement => (
      <group rotation-y={0.6}>
        <Room />
        <Crate bodyRef={a} position={[-1, 0.5, -1.5]}>
          <Crate name="handle" scale={0.1} position={[0.55, 0, 0]} />
        </Crate>
        <Crate bodyRef={b} collisionGroups={['units']} position={[1, 0.5, 1]} />
        <Clearance a={a} direction={[1, 0, 0]} {...props} />
      </group>
    );
    const place = (...local: [number, number, number]): [number, number, number] =>
      new Vector3(...local).applyAxisAngle(new Vector3(0, 1, 0), 0.6).toArray();
    const { root, render } = await mount(scene({}));
    expect(label().textContent).toBe('250 cm');
    expectAt(endsIn(root().scene)[0], place(-0.5, 0.5, -1.5));
    expectAt(endsIn(root().scene)[1], place(2, 0.5, -1.5));

    // Against a flush neighbour there is nothing to draw, unless a gap is required.
    await render(scene({ direction: [0, 0, -1] }));
    expect(label().checkVisibility()).toBe(false);
    await render(scene({ direction: [0, 0, -1], min: 0.1 }));
    expect([label().textContent, label().checkVisibility()]).toEqual(['0 cm (min 10 cm)', true]);
    await render(scene({ collidesWith: ['units'] }));
    expect(label().checkVisibility()).toBe(false);
    b.current!.setPosition(place(1, 0.5, -1));
    await frames();
    expect([label().textContent, label().checkVisibility()]).toEqual(['100 cm', true]);
    b.current!.set({ collisionGroups: [] });
    await frames();
    expect(label().checkVisibility()).toBe(false);
  });

  test('P6: a walkway is measured as on a floor plan, with all that stands in it', async () => {
    let gap: SignedDistance | null = null;
    const Reader = (): null => ((gap = useClearance(a, b, { plane: 'xz' })), null);
    const scene = (props: Partial<ClearanceProps>): ReactElement => (
      <>
        <Room />
        <Reader />
        <Crate name="sofa" bodyRef={a} args={[1, 0.6, 2]} position={[-1, 0.3, 0]} />
        <Crate name="top" bodyRef={b} args={[1, 0.04, 1]} position={[0.1, 0.732, 0]} />
        <Crate name="lamp" scale={0.04} position={[0, 1.5, 3]} />
        <Clearance a={a} {...props} />
      </>
    );
    const { render, body, root } = await mount(scene({ b }));
    expect(label().textContent).toBe('15 cm');
    await render(scene({ b, plane: 'xz' }));
    expect(label().textContent).toBe('10 cm');
    expect(gap!.distance).toBeCloseTo(0.1, 9);
    expectAt(endsIn(root().scene)[1], [-0.4, 0.6, 0]);
    await render(scene({ direction: [1, 0, 0], plane: [0, 1, 0] }));
    expect(label().textContent).toBe('10 cm');
    body('lamp').setPosition([-0.44, 1.5, 0.8]);
    await frames();
    expect(label().textContent).toBe('4 cm');
    await render(scene({ b, collidesWith: ['walls'] }));
    expect(label().checkVisibility()).toBe(false);
  });
});

describe('K7: useOverlaps', () => {
  let seen: string[] = [];
  function Reader({ without }: { without?: string }): null {
    const overlaps = useOverlaps(a, { filter: ({ name }) => name !== without });
    seen = names(overlaps.map(({ other }) => other)).sort();
    return null;
  }
  const kitchen = (sensor: boolean, without?: string): ReactElement => (
    <Body name="room" type="fixed" sensor shape={box([9, 9, 9])}>
      <Reader without={without} />
      <Crate name="cabinet">
        <Crate name="handle" scale={0.1} position={[0.3, 0, 0.55]} />
        <Crate name="door" args={[1, 1, 0.02]} position={[0, 0, 0.51]}>
          <group>
            <Crate name="swing" bodyRef={a} sensor={sensor} position={[0, 0, 0.4]} />
          </group>
        </Crate>
      </Crate>
      <Crate name="stool" position={[0.8, 0.5, 1.6]} />
      <Crate name="bin" position={[-0.8, 0.5, 1.6]} />
    </Body>
  );

  test('a nested sensor reports neither its product nor the parts of that, as a solid part does', async () => {
    const { render } = await mount(kitchen(true));
    expect(seen).toEqual(['bin', 'stool']);
    await render(kitchen(false));
    expect(seen).toEqual(['bin', 'cabinet', 'door', 'handle', 'stool']);
  });

  test('a filter applies as it changes, though nothing has moved', async () => {
    const { render } = await mount(kitchen(true, 'bin'));
    expect(seen).toEqual(['stool']);
    await render(kitchen(true, 'stool'));
    expect(seen).toEqual(['bin']);
  });
});
