/** Runs the manual's own example, with nothing to import but the engine. */
import * as engine from 'react-three-bodies/engine';
import { runInThisContext } from 'node:vm';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { examplesIn } from '../../../api/examples.js';
import { yaw } from '../placement/furniture.js';

const { code } = examplesIn('docs/measuring.md').find((example) => example.code.includes('checkOrder'))!;
const { outputText } = ts.transpileModule(code, {
  compilerOptions: { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 },
});
const server = {} as { checkOrder(json: string): string[] };
const load = runInThisContext(`(exports, require) => {${outputText}}`) as (...module: unknown[]) => void;
load(server, (name: string) => (name === 'react-three-bodies/engine' ? engine : expect.fail(name)));

const unit = (name: string, front: string, x: number, z: number, turn = 0, y = 0.45): object => ({
  name,
  front,
  position: [x, y, z],
  quaternion: yaw(turn),
});
const RUN = [
  unit('corner', 'drawer', -1.7, -1.2),
  unit('sink', 'door', -1.1, -1.2),
  unit('pans', 'drawer', -0.5, -1.2),
];
const check = (...more: object[]): string[] => server.checkOrder(JSON.stringify([...RUN, ...more]));

test('a flush run passes, and so does an island a full walkway from it', () => {
  expect(check(unit('island', 'drawer', -0.5, 0.3, Math.PI))).toEqual([]);
});

test('an overlap of a millimetre is found, and a unit through the wall', () => {
  expect(check(unit('oven', 'drawer', 0.099, -1.2))).toEqual(expect.arrayContaining(['pans overlaps oven']));
  expect(check(unit('oven', 'drawer', 1, -1.21))).toEqual(['oven is outside the room']);
});

test('a door needs more room than a drawer', () => {
  const faults = check(unit('island', 'drawer', -0.8, -0.1));
  expect(faults).toEqual([
    'island keeps sink from opening',
    'sink has 50 cm to island',
    'pans has 50 cm to island',
  ]);
  expect(check(unit('bin', 'door', 1.3, 0, Math.PI / 2))).toEqual([
    'the wall keeps bin from opening',
    'bin has 40 cm to the wall',
  ]);
});

test('a door that is hinged at a wall needs a filler as thick as itself', () => {
  expect(check(unit('larder', 'door', -1.681, 0.3))).toEqual(['the wall keeps larder from opening']);
  expect(check(unit('larder', 'door', -1.68, 0.3))).toEqual([]);
});

test('a walkway ends at what hangs over it', () => {
  expect(check(unit('rack', 'drawer', -0.2, 0.1, 0, 1.8))).toEqual(['pans has 70 cm to rack']);
});

test('a damaged plan is refused in words', () => {
  expect(() => check({ ...RUN[0], position: [0, NaN, 0] })).toThrow(/position must be three finite numbers/);
  expect(() => check(unit('safe', 'vault', 0, 0))).toThrow(/no front called vault/);
});
