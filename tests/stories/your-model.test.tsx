import { loadShape } from 'react-three-bodies';
import { SphereGeometry, type Object3D } from 'three';
import { expect, test, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { isInView } from './sight.js';
import { paint, pass } from './test-clock.js';
import {
  asleep,
  at,
  button,
  DEVICES,
  find,
  hand,
  PATIENT,
  pieces,
  pixel,
  useVisits,
  view,
  visit,
  world,
} from './visit.js';

const ID = 'basics-your-model--your-model';

const page = useVisits();
const text = (role: string) =>
  expect.poll(() => page.element.querySelector(`[role=${role}]`)?.textContent, PATIENT);

/** A tetrahedron of volume 1, whose vertices and picture are said to be on a server. */
const corners = [
  [0, 0, 0],
  [1, 0, 0],
  [0, 2, 0],
  [0, 0, 3],
];
const positions = Float32Array.from(
  [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3].flatMap((corner) => corners[corner]),
);
const gltf = JSON.stringify({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  textures: [{ source: 0 }],
  images: [{ uri: `${location.origin}/elsewhere/wood.png` }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 12, type: 'VEC3', min: [0, 0, 0], max: [1, 2, 3] },
  ],
  bufferViews: [{ buffer: 0, byteLength: positions.byteLength }],
  buffers: [{ uri: `${location.origin}/elsewhere/wedge.bin`, byteLength: positions.byteLength }],
});

function drop(...files: File[]): void {
  const dataTransfer = new DataTransfer();
  for (const file of files) dataTransfer.items.add(file);
  page.element.querySelector('main')!.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
}

/** A red ball of some 16,000 triangles, in one file. */
function denseBall(): File {
  const { array, count } = new SphereGeometry(1, 128, 64).toNonIndexed().attributes.position;
  const bytes = btoa(Array.from(new Uint8Array(array.buffer), (byte) => String.fromCharCode(byte)).join(''));
  const { byteLength } = array;
  const model = {
    ...JSON.parse(gltf),
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], metallicFactor: 0 } }],
    accessors: [
      { bufferView: 0, componentType: 5126, count, type: 'VEC3', min: [-1, -1, -1], max: [1, 1, 1] },
    ],
    bufferViews: [{ buffer: 0, byteLength }],
    buffers: [{ uri: `data:application/octet-stream;base64,${bytes}`, byteLength }],
  };
  return new File([JSON.stringify(model)], 'ball.gltf');
}

async function choose(kind: string): Promise<void> {
  await hand.click(kind);
  await expect.element(button(kind)).toHaveAttribute('aria-pressed', 'true');
}

test.each(DEVICES)(
  'on a $name, each collider is dropped and stays in view, and the mug can be picked up',
  async (device) => {
    await visit(ID, device);
    await text('status').toBe('mug, 1,440 triangles: all fitted');
    const shapes = { box: 'box', sphere: 'sphere', hull: 'hull', auto: 'hull', mesh: 'mesh', parts: 'hull' };
    for (const [kind, made] of Object.entries(shapes)) {
      await choose(kind);
      const { shape, type } = world().bodies[1];
      expect((shape.kind === 'compound' ? shape.parts[0].shape : shape).kind).toBe(made);
      expect(type).toBe(kind === 'mesh' ? 'fixed' : 'dynamic');
      await pass(4);
      expect(pieces().map(at).filter(isInView), kind).toHaveLength(kind === 'mesh' ? 12 : 1);
    }

    await asleep();
    const rest = at(pieces()[0]).y;
    const grip = pieces()[0].object.localToWorld(at(pieces()[0]).set(0, 0.05, 0));
    await hand.press(pixel(grip));
    await hand.move([pixel(grip.setY(0.2))], 1);
    expect(at(pieces()[0]).y).toBeGreaterThan(rest + 0.05);
    await hand.lift();
    await asleep();
    await hand.click('Drop again');
    expect(at(pieces()[0]).y).toBeGreaterThan(rest + 0.05);

    const picked = vi.spyOn(HTMLInputElement.prototype, 'click').mockImplementation(() => {});
    await hand.click('Open a model');
    expect(picked.mock.contexts).toEqual([find('input[type=file]')]);
  },
);

test('a dense collider is drawn, and the model shows through it', async () => {
  await visit(ID);
  await userEvent.upload(find('input[type=file]'), denseBall());
  await text('status').toMatch(/^ball, .* all fitted/);
  for (const kind of ['hull', 'mesh']) {
    await choose(kind);
    const lines: Object3D[] = view().scene.getObjectsByProperty('isLineSegments', true);
    const wired = paint(view());
    for (const each of lines) each.visible = false;
    const bare = paint(view());
    const redness = (pixels: Uint8ClampedArray, i: number) => pixels[i] - pixels[i + 1];
    let [before, after] = [0, 0];
    for (let i = 0; i < bare.length; i += 4) {
      if (redness(bare, i) < 100) continue;
      before += redness(bare, i);
      after += redness(wired, i);
    }
    expect(after / before, kind).toBeGreaterThan(0.6);
    expect(after / before, kind).toBeLessThan(0.97);
  }
});

test('Your model explains a bad file, fits a good one without a request, and saves its shape', async () => {
  await visit(ID);
  const fetched = vi.spyOn(window, 'fetch');

  drop(new File(['no model'], 'notes.glb'));
  await text('alert').toBe('Cannot open notes.glb. It is not glTF, or it is damaged.');
  const wedge = new File([gltf], '<i>wedge.gltf');
  drop(wedge);
  await text('alert').toContain('It needs wedge.bin');
  drop(wedge, new File([positions], 'wedge.bin'));
  await text('status').toBe('<i>wedge, 4 triangles: all fitted');
  expect(page.element.querySelector('progress')!.value).toBe(1);
  expect(fetched.mock.calls.map(([request]) => (request as Request).url)).toEqual([
    expect.stringMatching(/^blob:/),
  ]);

  const made = vi.spyOn(URL, 'createObjectURL');
  const clicked = vi.spyOn(HTMLAnchorElement.prototype, 'click').mockImplementation(() => {});
  await hand.click('hull');
  await hand.click('Download shape');
  expect(clicked.mock.contexts).toMatchObject([{ download: '<i>wedge.hull.shape' }]);
  const shape = loadShape(await (made.mock.calls[0][0] as Blob).arrayBuffer());
  expect(shape).toMatchObject({ kind: 'hull', volume: expect.closeTo(1, 9) });
});
