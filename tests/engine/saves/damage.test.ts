/** `SOAK=50 npm test` tries fifty times as many changes. */
import { expect, test, vi } from 'vitest';
import {
  applySave,
  createWorld,
  loadShape,
  loadWorld,
  saveShape,
  saveWorld,
  signedDistance,
  sphere,
} from 'react-three-bodies/engine';
import { seededRandom, type Random } from '../../../src/engine/math/random.js';
import { pack, type SaveKind, unpack } from '../../../src/engine/saves/container.js';
import { validateWorld } from '../../../src/engine/world/validate.js';
import { pickFrom } from '../world/random-calls.js';
import { cube } from '../world/scenes.js';
import { SHAPES, sampleWorld } from './samples.js';

const SOAK = Number(process.env.SOAK ?? 1);
const mesh = saveShape(SHAPES.mesh);

type Tree = Record<string, unknown>;
const contentOf = (kind: SaveKind, bytes: Uint8Array) => unpack(kind, bytes, (content: Tree) => content);

/** Changes one value anywhere in a save, and seals it again, so that the checksum does not find it. */
function forged(kind: SaveKind, bytes: Uint8Array, random: Random) {
  const pick = <T>(items: readonly T[]) => pickFrom(random, items);
  const content = contentOf(kind, bytes);
  let [parent, key] = [content, pick(Object.keys(content))];
  while (Object.keys(Object(parent[key])).length && typeof parent[key] === 'object' && random() < 0.95) {
    parent = parent[key] as Tree;
    key = pick(Object.keys(parent));
  }
  const numbers = [0, 1, 2, 5, -1, 0.5, -0.3, 40, 1e9, 2 ** 31, 1e300, 1e-300, NaN, Infinity];
  const others = [null, undefined, 'mesh', '', true, [], {}, [[]], new Int32Array(3), { length: 1e9 }];
  parent[key] = pick<unknown>(random() < 0.7 || ArrayBuffer.isView(parent) ? numbers : others);
  return pack(kind, content);
}

/** What loads, or nothing if it is refused in our words. */
function tryLoading<T>(load: () => T) {
  try {
    return load();
  } catch (error) {
    expect((error as Error).message).toMatch(/^Cannot load this (shape|world): /);
  }
}

test('every changed byte and every cut is found', () => {
  for (let i = 0; i < mesh.length; i++) {
    const flipped = mesh.slice();
    flipped[i] ^= 1 << (i % 8);
    expect(() => loadShape(flipped)).toThrow(i < 4 ? /newer|damaged/ : /damaged|cut short/);
    if (i % 7 === 0) expect(() => loadShape(mesh.subarray(0, i))).toThrow(/cut short/);
  }
  expect(() => loadShape(Buffer.concat([mesh, Buffer.alloc(8)]))).toThrow(/damaged/);
});

test('other kinds of bytes and newer versions are named', () => {
  expect(() => loadWorld(mesh)).toThrow('Cannot load this world: these bytes are a saved shape.');
  expect(() => loadShape(saveWorld(createWorld()))).toThrow(/are a saved world/);
  expect(() => loadShape(new TextEncoder().encode('<!doctype html><title>404</title>'))).toThrow(
    /not a saved shape/,
  );
  expect(() => loadShape(Uint8Array.of(2, ...mesh.subarray(1)))).toThrow(
    /format version, 2, is newer than 1/,
  );
});

test('huge sizes are refused before anything is made', () => {
  const claim = { $: 'Float64', stored: 'Int8', length: 2 ** 40 };
  expect(() => loadShape(pack('shape', { shapes: [claim] }))).toThrow(/claims 1099511627776 bytes/);
  const doubling = Array.from({ length: 60 }, (_, shape) => ({
    kind: 'compound',
    parts: [{ shape }, { shape }],
  }));
  const shapes = [{ kind: 'sphere', sizes: [1] }, ...doubling];
  expect(() => loadShape(pack('shape', { shapes }))).toThrow(/number of parts in all compounds/);
  const field = { kind: 'heightField', heights: { length: 4097 ** 2 }, columns: 4097, size: [1, 1] };
  expect(() => loadShape(pack('shape', { shapes: [field] }))).toThrow(/heights\[0\]/);
});

test('a forged shape is refused, or else can be used without a hang', { timeout: 30_000 * SOAK }, () => {
  const random = seededRandom(1);
  const saves = Object.values(SHAPES).map(saveShape);
  let loaded = 0;
  for (let i = 0; i < 1000 * SOAK; i++) {
    const shape = tryLoading(() => loadShape(forged('shape', saves[i % saves.length], random)));
    if (!shape) continue;
    loaded++;
    const world = createWorld({ simd: false });
    world.createBody({ type: 'fixed', shape });
    for (const visitor of [cube, sphere(0.3)]) world.createBody({ shape: visitor, position: [0.2, 0.5, 0] });
    world.step(2);
    world.raycast([0.1, 3, 0.1], [0, -1, 0]);
    signedDistance(shape, {}, SHAPES.mesh, { position: [0.1, 0.2, 0] });
    validateWorld(world.internals);
  }
  expect(loaded / SOAK).toBeGreaterThan(100);
  expect(loaded / SOAK).toBeLessThan(600);
});

test('a forged world is refused and changes nothing, or else is sound', { timeout: 30_000 * SOAK }, () => {
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  const random = seededRandom(2);
  const world = sampleWorld();
  world.step(30);
  const bytes = saveWorld(world, { caches: false });
  let refused = 0;
  for (let i = 0; i < 120 * SOAK; i++) {
    const forgery = forged('world', bytes, random);
    const copy = tryLoading(() => loadWorld(forgery, { simd: false }));
    if (copy) {
      copy.step();
      validateWorld(copy.internals);
    } else {
      refused++;
      expect(() => applySave(world, forgery)).toThrow();
    }
  }
  expect(saveWorld(world, { caches: false })).toEqual(bytes);
  expect(refused / SOAK).toBeGreaterThan(40);
  expect(refused / SOAK).toBeLessThan(110);
});

test("another release's caches are dropped, whatever they hold", () => {
  const world = sampleWorld();
  world.step(30);
  const content = contentOf('world', saveWorld(world));
  const copy = loadWorld(pack('world', { ...content, caches: { engine: 'another', motion: [1, 2, 3] } }));
  expect(copy.hash()).toBe(world.hash());
});
