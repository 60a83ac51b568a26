/** Skinning and morph targets, which move a mesh's vertices away from where its geometry has them. */
import { DetachedBindMode, Matrix4, type Bone, type Mesh, type Object3D, type SkinnedMesh } from 'three';
import { currentMatrix } from '../transforms.js';
import { sameItems } from './memo.js';

/** A mesh's bones and morph weights at one moment. */
export interface Pose {
  /** Stands in for the mesh, and stays as it is while that moves on. */
  readonly figure: Pick<Mesh, 'getVertexPosition'>;
  /** Equal for meshes of one geometry just when they are in the same pose. */
  readonly key: readonly unknown[];
}

export type MatrixReader = (node: Object3D) => Matrix4;

export function isBone(node: Object3D): boolean {
  return (node as Partial<Bone>).isBone === true;
}

function skeletonOf(mesh: Mesh): SkinnedMesh['skeleton'] | undefined {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  return skinIndex && skinWeight && (mesh as Partial<SkinnedMesh>).skeleton;
}

/**
 * The bones' matrices in a mesh's frame, or without one in the world's. The way leads through the nearest common
 * ancestor, so where that stands changes no bit.
 */
function boneMatrices(bones: readonly Bone[], mesh: Mesh | null, matrixOf: MatrixReader): Matrix4[] {
  const known = new Map<Object3D | null, Matrix4>();
  const way = new Matrix4();
  for (let node: Object3D | null = mesh; ; node = node.parent) {
    known.set(node, way.clone().invert());
    if (!node) break;
    way.premultiply(matrixOf(node));
  }
  const find = (node: Object3D | null): Matrix4 => {
    if (!known.has(node)) known.set(node, find(node!.parent).clone().multiply(matrixOf(node!)));
    return known.get(node)!;
  };
  return bones.map((bone) => find(bone ?? null));
}

/** Nothing for a mesh that is drawn as its geometry is. */
function poseOf(mesh: Mesh, matrixOf: MatrixReader, weights = mesh.morphTargetInfluences): Pose | undefined {
  const { geometry } = mesh;
  const targets = geometry.morphAttributes.position ?? [];
  const morphTargetInfluences = targets.map((_, i) => weights?.[i] ?? 0);
  const skeleton = skeletonOf(mesh);
  if (!skeleton && morphTargetInfluences.every((weight) => weight === 0)) return undefined;
  const figure = Object.assign(Object.create(mesh) as Mesh, { geometry, morphTargetInfluences });
  const key: unknown[] = [geometry.morphTargetsRelative, ...targets, ...morphTargetInfluences];
  if (!skeleton) return { figure, key };

  const isDetached = (mesh as SkinnedMesh).bindMode === DetachedBindMode;
  const bindMatrix = (mesh as SkinnedMesh).bindMatrix.clone();
  const matrices = boneMatrices(skeleton.bones, isDetached ? null : mesh, matrixOf);
  const boneInverses = skeleton.boneInverses.map((inverse) => inverse.clone());
  Object.assign(figure, {
    skeleton: { bones: matrices.map((matrixWorld) => ({ matrixWorld })), boneInverses },
    bindMatrix,
    bindMatrixInverse: isDetached ? bindMatrix.clone().invert() : new Matrix4(),
  });
  key.push(isDetached, geometry.attributes.skinIndex, geometry.attributes.skinWeight);
  for (const { elements } of [bindMatrix, ...matrices, ...boneInverses]) key.push(...elements);
  return { figure, key };
}

/** Gives bones and morph weights as they were when it first saw them, so that a body's later fits all see one pose. */
export class HeldPose {
  private readonly bones = new WeakMap<Object3D, Matrix4>();
  private readonly meshes = new WeakMap<Mesh, { parts: unknown[]; poses: Map<number, Pose | undefined> }>();

  readonly matrixOf: MatrixReader = (node) => {
    if (!isBone(node)) return currentMatrix(node);
    if (!this.bones.has(node)) this.bones.set(node, currentMatrix(node).clone());
    return this.bones.get(node)!;
  };

  /** An instance of an `InstancedMesh` may have `weights` of its own. */
  of(mesh: Mesh, instance = 0, weights?: number[]): Pose | undefined {
    const parts = [mesh.geometry, skeletonOf(mesh)];
    if (!sameItems(this.meshes.get(mesh)?.parts ?? [], parts))
      this.meshes.set(mesh, { parts, poses: new Map() });
    const { poses } = this.meshes.get(mesh)!;
    if (!poses.has(instance)) poses.set(instance, poseOf(mesh, this.matrixOf, weights));
    return poses.get(instance);
  }
}
