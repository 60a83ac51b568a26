import {
  BackSide,
  Matrix4,
  Vector3,
  type InstancedBufferGeometry,
  type InstancedMesh,
  type LOD,
  type Material,
  type Mesh,
  type Object3D,
  type ShaderMaterial,
} from 'three';
import { appendGeometryState } from './geometry.js';
import { bodyObjects } from './body-objects.js';
import { currentMatrix, localScaleOf } from '../transforms.js';
import { COLLIDER_KINDS, type ColliderKind } from './fit-options.js';

/** The polygon offset with which drei draws `<Decal>` and the handles of `<PivotControls>` over a model. */
const OVERLAY_OFFSET = -10;

/** Kinds are told by their flags, because `instanceof` fails where two copies of three are loaded. */
type Node = Object3D &
  Partial<Pick<InstancedMesh, 'isMesh' | 'isInstancedMesh' | 'geometry' | 'material'>> &
  Partial<Pick<LOD, 'levels'>> & {
    isLine2?: boolean;
    isTransformControls?: boolean;
    isTransformControlsRoot?: boolean;
  };

/** `namer` is the nearest object, from the mesh up, whose `userData.collider` names a kind, and `frame` is its matrix. */
type Visitor = (mesh: Mesh, matrix: Matrix4, namer: Object3D | undefined, frame: Matrix4) => void;

const matrices: Matrix4[] = [];
const scale = new Vector3();
const ancestorScale = new Vector3();

function isOverlay(node: Node): boolean {
  const material = node.material as Partial<ShaderMaterial> | undefined;
  const isOutline = material?.uniforms?.thickness && material.uniforms.screenspace;
  return Boolean(isOutline || (material?.polygonOffset && material.polygonOffsetFactor === OVERLAY_OFFSET));
}

function isGizmoLine(node: Node): boolean {
  return node.isLine2 === true && isOverlay(node);
}

function isLeftOut(node: Node): boolean {
  if (bodyObjects.has(node) || node.userData.collider === false || isOverlay(node)) return true;
  if (node.isTransformControls || node.isTransformControlsRoot) return true;
  // An arrow of <PivotControls> has an invisible mesh to grab beside its line.
  return !node.matrixAutoUpdate && node.children.some(isGizmoLine);
}

function hasSurface(node: Node): node is Mesh {
  const geometry = node.geometry as InstancedBufferGeometry | undefined;
  if (!node.isMesh || !geometry?.attributes.position?.count || geometry.drawRange.count < 3) return false;
  // Wide lines, <Edges> and <Text> are meshes too, but their shaders decide where they are drawn.
  return node.isInstancedMesh ? (node as InstancedMesh).count > 0 : !geometry.isInstancedBufferGeometry;
}

export function kindNamedBy({ userData: { collider } }: Object3D): ColliderKind | undefined {
  return collider && COLLIDER_KINDS.includes(collider) ? collider : undefined;
}

function walk(node: Node, depth: number, visit: Visitor, namer?: Object3D, namerDepth = 0): void {
  if (kindNamedBy(node)) [namer, namerDepth] = [node, depth];
  if (hasSurface(node) && node.userData.collider !== false)
    visit(node, matrices[depth], namer, matrices[namerDepth]);
  const { children, levels } = node as Node;
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    if (isLeftOut(child) || levels?.some(isCoarseLevel, child)) continue;
    (matrices[depth + 1] ??= new Matrix4()).multiplyMatrices(matrices[depth], currentMatrix(child));
    walk(child, depth + 1, visit, namer, namerDepth);
  }
}

function isCoarseLevel(this: Object3D, level: { object: Object3D }, index: number): boolean {
  return index > 0 && level.object === this;
}

/** Visits the meshes that make up an object's collider, each with its matrix in the object's unscaled frame. */
export function forEachMesh(object: Object3D, visit: Visitor): void {
  matrices[0] ??= new Matrix4();
  walk(object, 0, visit);
}

/** A mesh that is drawn only from the inside is a room, not a solid. */
export function isDrawnInside(mesh: Mesh): boolean {
  return (mesh.material as Material | undefined)?.side === BackSide;
}

/** The version would not do: drei's `<Instances>` writes the same matrices anew, but for rounding, every frame. */
function instanceChecksum({ instanceMatrix: { array }, count }: InstancedMesh): number {
  let sum = count;
  for (let i = 0; i < 16 * count; i++) sum = (Math.imul(sum, 31) + (Math.round(array[i] * 0x10000) | 0)) | 0;
  return sum;
}

/**
 * Refills `out` with values that change when a refit is due, but not when the object itself moves or turns.
 * It is empty when there is no mesh to fit.
 */
export function readModelState(object: Object3D, out: unknown[] = []): unknown[] {
  out.length = 0;
  forEachMesh(object, (mesh, { elements }, namer) => {
    if (namer) out.push(namer.id, kindNamedBy(namer));
    appendGeometryState(mesh.geometry, out);
    for (let i = 0; i < 16; i += 4) out.push(elements[i], elements[i + 1], elements[i + 2]);
    out.push(isDrawnInside(mesh), (mesh as Node).isInstancedMesh && instanceChecksum(mesh as InstancedMesh));
  });
  if (!out.length) return out;
  // Not the world scale itself, which under an uneven parent changes as the object turns.
  ancestorScale.set(1, 1, 1);
  for (let node = object.parent; node; node = node.parent) ancestorScale.multiply(localScaleOf(node, scale));
  const { x, y, z } = localScaleOf(object, scale);
  out.push(x, y, z, ancestorScale.x, ancestorScale.y, ancestorScale.z);
  return out;
}
