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
import { checksumOfCopies } from './copies.js';
import { COLLIDER_KINDS, type ColliderKind } from './fit-options.js';
import { isBone, type MatrixReader } from './pose.js';

/** The polygon offset with which drei draws `<Decal>` and the handles of `<PivotControls>` over a model. */
const OVERLAY_OFFSET = -10;
/** The props that `<Decal>` gives its mesh. A material of its own takes none of them, so only fiber's record has them. */
const DECAL_PROPS = ['material-polygonOffsetFactor', 'material-depthTest', 'material-map'];

/** Kinds are told by their flags, because `instanceof` fails where two copies of three are loaded. */
type Node = Object3D &
  Partial<Pick<InstancedMesh, 'isMesh' | 'isInstancedMesh' | 'geometry' | 'material'>> &
  Partial<Pick<LOD, 'levels'>> & {
    isLine2?: boolean;
    isTransformControls?: boolean;
    isTransformControlsRoot?: boolean;
    __r3f?: { props?: object };
    /** drei's `<Instance>` has these: its own ref, and that of the mesh that draws it. */
    instanceKey?: unknown;
    instance?: { current?: Mesh | null };
  };

/** `namer` is the nearest object, from the mesh up, whose `userData.collider` names a kind, and `frame` is its matrix. */
type Visitor = (mesh: Mesh, matrix: Matrix4, namer: Object3D | undefined, frame: Matrix4) => void;

const IDENTITY = new Matrix4();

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

function isDecal({ __r3f }: Node): boolean {
  const props = __r3f?.props;
  return !!props && DECAL_PROPS[0] in props && DECAL_PROPS.every((name) => name in props);
}

function isLeftOut(node: Node): boolean {
  if (bodyObjects.has(node) || node.userData.collider === false || isOverlay(node) || isDecal(node))
    return true;
  if (node.isTransformControls || node.isTransformControlsRoot) return true;
  // An arrow of <PivotControls> has an invisible mesh to grab beside its line.
  return !node.matrixAutoUpdate && node.children.some(isGizmoLine);
}

/** Whether it is an `<Instance>` that a mesh outside `root` draws. One inside counts through that mesh. */
function isDrawnFromOutside({ instanceKey, instance }: Node, root: Object3D): boolean {
  let node: Object3D | null | undefined = instanceKey ? instance?.current : null;
  if (!node) return false;
  while (node && node !== root) node = node.parent;
  return !node;
}

function hasSurface(node: Node, root: Object3D): node is Mesh {
  if (!node.isMesh && !isDrawnFromOutside(node, root)) return false;
  const geometry = node.geometry as InstancedBufferGeometry | undefined;
  if (!geometry?.attributes.position?.count || geometry.drawRange.count < 3) return false;
  // Wide lines, <Edges> and <Text> are meshes too, but their shaders decide where they are drawn.
  return node.isInstancedMesh ? (node as InstancedMesh).count > 0 : !geometry.isInstancedBufferGeometry;
}

export function kindNamedBy({ userData: { collider } }: Object3D): ColliderKind | undefined {
  return collider && COLLIDER_KINDS.includes(collider) ? collider : undefined;
}

function walk(
  root: Object3D,
  matrixOf: MatrixReader,
  visit: Visitor,
  node: Node,
  depth: number,
  namer?: Object3D,
  namerDepth = 0,
): void {
  if (kindNamedBy(node)) [namer, namerDepth] = [node, depth];
  if (hasSurface(node, root) && node.userData.collider !== false)
    visit(node, matrices[depth], namer, matrices[namerDepth]);
  const { children, levels } = node as Node;
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    if (isLeftOut(child) || levels?.some(isCoarseLevel, child)) continue;
    (matrices[depth + 1] ??= new Matrix4()).multiplyMatrices(matrices[depth], matrixOf(child));
    walk(root, matrixOf, visit, child, depth + 1, namer, namerDepth);
  }
}

function isCoarseLevel(this: Object3D, level: { object: Object3D }, index: number): boolean {
  return index > 0 && level.object === this;
}

/** Visits the meshes that make up an object's collider, each with its matrix in the object's unscaled frame. */
export function forEachMesh(object: Object3D, matrixOf: MatrixReader, visit: Visitor): void {
  matrices[0] ??= new Matrix4();
  walk(object, matrixOf, visit, object, 0);
}

/** A mesh that is drawn only from the inside is a room, not a solid. */
export function isDrawnInside(mesh: Mesh): boolean {
  const { material } = (mesh as Node).instanceKey ? (mesh as Node).instance!.current! : mesh;
  return (material as Material | undefined)?.side === BackSide;
}

function matrixUnlessBone(node: Object3D): Matrix4 {
  return isBone(node) ? IDENTITY : currentMatrix(node);
}

/**
 * Refills `out` with values that change when a refit is due, but not when the object itself or a bone moves or turns.
 * It is empty when there is no mesh to fit.
 */
export function readModelState(object: Object3D, out: unknown[] = []): unknown[] {
  out.length = 0;
  forEachMesh(object, matrixUnlessBone, (mesh, { elements }, namer) => {
    if (namer) out.push(namer.id, kindNamedBy(namer));
    appendGeometryState(mesh.geometry, out);
    for (let i = 0; i < 16; i += 4) out.push(elements[i], elements[i + 1], elements[i + 2]);
    out.push(isDrawnInside(mesh), checksumOfCopies(mesh));
  });
  if (!out.length) return out;
  // Not the world scale itself, which under an uneven parent changes as the object turns.
  ancestorScale.set(1, 1, 1);
  for (let node = object.parent; node; node = node.parent) ancestorScale.multiply(localScaleOf(node, scale));
  const { x, y, z } = localScaleOf(object, scale);
  out.push(x, y, z, ancestorScale.x, ancestorScale.y, ancestorScale.z);
  return out;
}
