import { loadShape } from 'react-three-bodies';
import { expect, test, vi } from 'vitest';
import { page as screen } from 'vitest/browser';
import { allStories, useStoryPage } from './story-page.js';

const PATIENT = { timeout: 40_000 };

const page = useStoryPage();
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

test('Your model explains a bad file, fits a good one without a request, and saves its shape', async () => {
  const { story } = allStories().find((it) => it.story.id === 'basics-your-model--your-model')!;
  await story.run({ canvasElement: page.element });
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
  await screen.getByRole('button', { name: 'hull', exact: true }).click();
  await screen.getByRole('button', { name: 'Download shape' }).click();
  expect(clicked.mock.contexts).toMatchObject([{ download: '<i>wedge.hull.shape' }]);
  const shape = loadShape(await (made.mock.calls[0][0] as Blob).arrayBuffer());
  expect(shape).toMatchObject({ kind: 'hull', volume: expect.closeTo(1, 9) });
});
