/** What a visitor can see of the open story. */
import { Vector3, type Mesh, type InstancedMesh } from 'three';
import { expect } from 'vitest';
import { find, view } from './visit.js';

/** Where a point is on the canvas, from -1 to 1 each way. */
export const onCanvas = (point: Vector3): Vector3 => point.clone().project(view().camera);

export const isInView = (point: Vector3): boolean =>
  onCanvas(point)
    .toArray()
    .every((it) => Math.abs(it) <= 1);

/** Every vertex that is drawn, but for those of instances and of a floor that only takes shadows. */
export function drawnPoints(): Vector3[] {
  const points: Vector3[] = [];
  view().scene.traverseVisible((object) => {
    const mesh = object as Mesh & Pick<InstancedMesh, 'isInstancedMesh'>;
    // Overlays and ropes are never culled, since their vertices say nothing of where they are drawn.
    if (!mesh.isMesh || mesh.isInstancedMesh || !mesh.frustumCulled) return;
    if ('isShadowMaterial' in mesh.material) return;
    const { position } = mesh.geometry.attributes;
    for (let i = 0; i < position.count; i++)
      points.push(new Vector3().fromBufferAttribute(position, i).applyMatrix4(mesh.matrixWorld));
  });
  return points;
}

export const captions = (selector = '.label, .hint'): HTMLElement[] => [
  ...find('canvas').parentElement!.querySelectorAll<HTMLElement>(selector),
];

const meet = (a: DOMRect, b: DOMRect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Each caption that shows is whole, large enough, and clear of the others and of a game's controls. */
export function expectReadable(situation = ''): void {
  const canvas = find('canvas').getBoundingClientRect();
  const taken = [...document.querySelectorAll('.gamepad > *')].map((it) => it.getBoundingClientRect());
  for (const caption of captions().filter(({ hidden }) => !hidden)) {
    const box = caption.getBoundingClientRect();
    const name = `"${caption.textContent}" ${situation}`;
    const borders = [
      box.left - canvas.left,
      canvas.right - box.right,
      box.top - canvas.top,
      canvas.bottom - box.bottom,
    ];
    expect(Math.min(...borders), `the room round ${name}`).toBeGreaterThanOrEqual(0);
    expect(parseFloat(getComputedStyle(caption).fontSize), `the size of ${name}`).toBeGreaterThanOrEqual(12);
    expect(
      taken.filter((other) => meet(box, other)),
      `what ${name} meets`,
    ).toEqual([]);
    taken.push(box);
  }
}
