import { Edges, Line, Outlines, PivotControls } from '@react-three/drei';
import { create } from '@react-three/test-renderer';
import { createRef, type ReactNode } from 'react';
import {
  BoxGeometry,
  BufferAttribute,
  Group,
  InstancedMesh,
  LineSegments,
  LOD,
  Matrix4,
  Mesh,
  Points,
  SphereGeometry,
} from 'three';
import { describe, expect, it } from 'vitest';
import { bodyObjects } from '../../../src/three/fit/body-objects.js';
import { readModelState } from '../../../src/three/fit/meshes.js';
import { shapeFromObject } from '../../../src/three/index.js';

Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });

const crate = (children?: ReactNode): ReactNode => (
  <mesh>
    <boxGeometry args={[1, 2, 3]} />
    {children}
  </mesh>
);

describe('fitting', () => {
  it.each([
    ['Edges', crate(<Edges scale={1.1} />)],
    ['Outlines', crate(<Outlines thickness={0.1} />)],
    ['Line', crate(<Line points={[0, 0, 0, 9, 9, 9]} />)],
    [
      'PivotControls',
      <PivotControls key="pivot" scale={5}>
        {crate()}
      </PivotControls>,
    ],
  ])("R18: leaves out drei's %s", async (_, content) => {
    const ref = createRef<Group>();
    const renderer = await create(<group ref={ref}>{content}</group>);
    expect(ref.current!.getObjectsByProperty('isMesh', true).length).toBeGreaterThan(1);
    expect(shapeFromObject(ref.current!)).toMatchObject({ kind: 'box', volume: 6 });
    await renderer.unmount();
  });

  it('leaves out lines, points, coarser levels, nested bodies and what opts out, but not invisible meshes', () => {
    const ball = new SphereGeometry(9);
    const [nested, optedOut] = [0, 1].map(() => new Group().add(new Mesh(ball)));
    bodyObjects.set(nested, { bodyAt: () => null });
    optedOut.userData.collider = false;
    const levels = new LOD().addLevel(new Mesh(ball), 10).addLevel(new Mesh(new BoxGeometry()), 0);
    levels.visible = false;
    const root = new Group().add(
      nested,
      optedOut,
      levels,
      new LineSegments(ball),
      new Points(ball),
      new Mesh(),
    );
    bodyObjects.set(root, { bodyAt: () => null });
    expect(shapeFromObject(root)).toMatchObject({ kind: 'box', volume: 1 });
  });
});

describe('readModelState', () => {
  function scene() {
    const [mesh, instances] = [
      new Mesh(new BoxGeometry()),
      new InstancedMesh(new BoxGeometry(), undefined, 3),
    ];
    const root = new Group().add(new Group().add(mesh), instances);
    const parent = new Group().add(root);
    parent.scale.set(2, 0.2, 0.2);
    return { mesh, instances, root, parent };
  }
  type Change = (objects: ReturnType<typeof scene>) => unknown;

  function changes(change: Change): boolean {
    const objects = scene();
    const before = readModelState(objects.root);
    change(objects);
    const after = readModelState(objects.root, ['stale']);
    return after.length !== before.length || after.some((value, i) => value !== before[i]);
  }

  it.each<Change>([
    ({ mesh }) => (mesh.geometry = new BoxGeometry()),
    ({ mesh }) => mesh.geometry.scale(2, 1, 1),
    ({ mesh }) => mesh.geometry.setDrawRange(0, 6),
    ({ mesh }) => mesh.geometry.setIndex([0, 1, 2]),
    ({ mesh }) => mesh.parent!.translateX(1),
    ({ mesh }) => mesh.removeFromParent(),
    ({ mesh }) => bodyObjects.set(mesh, { bodyAt: () => null }),
    ({ instances }) => (instances.count = 2),
    ({ instances }) => instances.setMatrixAt(1, new Matrix4().makeTranslation(0.001, 0, 0)),
    ({ root }) => root.scale.setY(2),
    ({ root, parent }) => [root.scale.setY(2), parent.scale.setY(0.1)],
    ({ parent }) => parent.scale.setX(-2),
  ])('changes with %s', (change) => {
    expect(changes(change)).toBe(true);
  });

  it.each<Change>([
    ({ root, parent }) => [root.translateX(5).rotateY(1), parent.translateY(1).rotateZ(2)],
    ({ mesh }) => mesh.add(new LineSegments(mesh.geometry)),
    ({ mesh }) => mesh.geometry.setAttribute('color', new BufferAttribute(new Float32Array(72), 3)),
    ({ instances }) => (instances.instanceMatrix.needsUpdate = true),
  ])('stays with %s', (change) => {
    expect(changes(change)).toBe(false);
  });

  it('is empty without a mesh', () => {
    expect(readModelState(new Group().add(new Mesh()))).toEqual([]);
  });
});
