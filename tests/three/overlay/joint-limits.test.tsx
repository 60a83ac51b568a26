import { Box, Debug, Joint, type JointProps } from 'react-three-bodies';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { filledRef, mountWorld } from '../../react/mount.js';
import { drawnPoints } from './drawn.js';

const body = filledRef();
const ORIGIN = new Vector3();
/** A cube this large has marks of size 1. */
const SIZE = 2;

/** The ends of the lines that `limits` add to a joint at the origin, whose body is at x = 2. */
async function marksOf(props: Omit<JointProps, 'a'>, limits: Partial<JointProps>): Promise<Vector3[]> {
  const draw = async (extra: Partial<JointProps>) => {
    const app = await mountWorld(
      <>
        <Box bodyRef={body} args={[SIZE, SIZE, SIZE]} position={[2, 0, 0]} />
        <Joint a={body} anchor={[-2, 0, 0]} {...props} {...extra} />
        <Debug joints />
      </>,
      { paused: true },
    );
    await app.frames(1);
    const points = drawnPoints(app.scene, 'LineSegments');
    await app.unmount();
    return points;
  };
  const plain = [ORIGIN, ...(await draw({}))];
  return (await draw(limits)).filter((point) => plain.every((other) => other.distanceTo(point) > 1e-6));
}

function expectRange(values: number[], low: number, high: number): void {
  expect(Math.min(...values)).toBeCloseTo(low, 5);
  expect(Math.max(...values)).toBeCloseTo(high, 5);
}

test("a hinge's arc is the one that its body sweeps", async () => {
  const marks = await marksOf({ type: 'hinge', axis: [0, 0, 1] }, { limits: [-0.3, 1.2] });
  expectRange(
    marks.map(({ x, y }) => Math.atan2(y, x)),
    -0.3,
    1.2,
  );
  expectRange(
    marks.map(({ x, y }) => Math.hypot(x, y)),
    1,
    1,
  );
});

test("a slider's rail runs from stop to stop", async () => {
  const marks = await marksOf({ type: 'slider', axis: [0, 0, 1] }, { limits: [-0.5, 3] });
  expectRange(
    marks.map(({ z }) => z),
    -0.5,
    3,
  );
});

test("a ball joint's cone opens by its swing, round a needle on its axis", async () => {
  const marks = await marksOf({ type: 'ball', axis: [1, 0, 0] }, { swing: 0.7 });
  const angles = marks.map((mark) => mark.angleTo(new Vector3(1, 0, 0)).toFixed(3));
  expect(new Set(angles)).toEqual(new Set(['0.000', '0.700']));
});

test("a ball joint's twist is an arc about its axis", async () => {
  const marks = await marksOf({ type: 'ball', axis: [0, 0, 1] }, { twist: [-0.2, 0.9] });
  expectRange(
    marks.map(({ x, y }) => Math.atan2(y, x)),
    -0.2,
    0.9,
  );
});

test("a slack rope's stop is at its full length", async () => {
  const marks = await marksOf(
    { type: 'rod', anchor: [0, 0, 0], anchorB: [0, 0, 0] },
    { type: 'rope', length: 5 },
  );
  expectRange(
    marks.map(({ x }) => x),
    5,
    5,
  );
});

test.each([
  ['hinge', [0, Infinity]],
  ['hinge', [-Infinity, 1]],
  ['hinge', [-1e6, 1e6]],
  ['slider', [-Infinity, 1]],
] as const)('a %s limited to %j has few marks, all near it', async (type, limits) => {
  const marks = await marksOf({ type }, { limits });
  expect(marks.length).toBeGreaterThan(0);
  expect(marks.length).toBeLessThan(200);
  for (const mark of marks) expect(mark.length()).toBeLessThan(2);
});
