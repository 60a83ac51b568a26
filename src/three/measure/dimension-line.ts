import {
  Box3,
  CylinderGeometry,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Quaternion,
  SphereGeometry,
  Vector3,
} from 'three';
import type { SignedDistance } from '../../engine/index.js';
import { pixelSizeAt, type View } from './screen.js';

/** In CSS pixels. */
const LINE_RADIUS = 1;
const END_RADIUS = 3.5;

/** A line with a dot at each end, drawn in world space over everything else, and as thick at any zoom. */
export class DimensionLine {
  readonly shaft: Mesh;
  private readonly dots: Mesh[];
  private readonly material = new MeshBasicMaterial({
    transparent: true,
    depthTest: false,
    depthWrite: false,
    toneMapped: false,
  });

  constructor(parent: Object3D) {
    const ball = new SphereGeometry(1, 12, 8);
    this.shaft = new Mesh(new CylinderGeometry(1, 1, 1, 8), this.material);
    this.dots = [new Mesh(ball, this.material), new Mesh(ball, this.material)];
    for (const mesh of [this.shaft, ...this.dots]) {
      // Empty bounds keep it out of whatever measures the whole scene.
      mesh.geometry.boundingBox = new Box3();
      mesh.frustumCulled = mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false;
      mesh.renderOrder = 1;
      mesh.raycast = () => {};
      parent.add(mesh);
    }
  }

  layOut(gap: SignedDistance, color: string, view: View): void {
    this.material.color.set(color);
    const [a, b] = [gap.pointA, gap.pointB].map((end, i) => {
      const point = new Vector3().copy(end);
      const radius = END_RADIUS * pixelSizeAt(point, view);
      this.dots[i].matrixWorld.makeScale(radius, radius, radius).setPosition(point);
      return point;
    });
    const middle = a.lerp(b, 0.5);
    const radius = LINE_RADIUS * pixelSizeAt(middle, view);
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), new Vector3().copy(gap.normal));
    const scale = new Vector3(radius, Math.max(Math.abs(gap.distance), radius), radius);
    this.shaft.matrixWorld.compose(middle, turn, scale);
  }

  dispose(): void {
    this.material.dispose();
    this.shaft.geometry.dispose();
    this.dots[0].geometry.dispose();
  }
}
