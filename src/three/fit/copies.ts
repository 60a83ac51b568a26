/** The copies of a geometry that one mesh draws: one, or those of an `InstancedMesh` or a `BatchedMesh`. */
import { Matrix4, type BatchedMesh, type InstancedMesh, type Mesh } from 'three';

/** A run of a geometry's indices, or without those of its vertices. */
export interface DrawRange {
  readonly start: number;
  readonly count: number;
}

/** `matrix` leads to the mesh's frame, and is good only during the call. */
type Visitor = (id: number, matrix?: Matrix4, range?: DrawRange) => void;

type AnyMesh = Mesh & Partial<Pick<InstancedMesh, 'isInstancedMesh'> & Pick<BatchedMesh, 'isBatchedMesh'>>;

const matrix = new Matrix4();

function forEachOfBatch(batch: BatchedMesh, visit: Visitor): void {
  if (!batch.getGeometryRangeAt || batch.instanceCount === undefined) {
    throw new Error(
      'Fitting a collider to a BatchedMesh needs three 0.170 or later. Upgrade, or give a shape.',
    );
  }
  for (let id = 0, left = batch.instanceCount; left > 0 && id < batch.maxInstanceCount; id++) {
    const geometry = geometryIdAt(batch, id);
    if (geometry < 0) continue;
    left--;
    if (batch.getVisibleAt(id)) visit(id, batch.getMatrixAt(id, matrix), batch.getGeometryRangeAt(geometry)!);
  }
}

/** -1 for a deleted instance, which three has no way to ask about but by an error. */
function geometryIdAt(batch: BatchedMesh, id: number): number {
  // For speed: a body is polled on every frame, and an error takes long to make.
  if ((batch as { _instanceInfo?: { active?: boolean }[] })._instanceInfo?.[id]?.active === false) return -1;
  try {
    return batch.getGeometryIdAt(id);
  } catch {
    return -1;
  }
}

export function forEachCopy(mesh: AnyMesh, visit: Visitor): void {
  if (mesh.isBatchedMesh) return forEachOfBatch(mesh as BatchedMesh, visit);
  if (!mesh.isInstancedMesh) return visit(0);
  const { count, instanceMatrix } = mesh as InstancedMesh;
  for (let id = 0; id < count; id++) visit(id, matrix.fromArray(instanceMatrix.array, 16 * id));
}

/** The morph weights of an instance that has its own. */
export function weightsOfCopy(mesh: Mesh, id: number): number[] | undefined {
  if (!(mesh as Partial<InstancedMesh>).morphTexture) return undefined;
  const morphTargetInfluences = (mesh.geometry.morphAttributes.position ?? []).map(() => 0);
  (mesh as InstancedMesh).getMorphAt(id, { morphTargetInfluences } as Mesh);
  return morphTargetInfluences;
}

function addToChecksum(sum: number, value: number): number {
  return (Math.imul(sum, 31) + (Math.round(value * 0x10000) | 0)) | 0;
}

/** The version would not do: drei's `<Instances>` writes the same matrices anew, but for rounding, every frame. */
export function checksumOfCopies(mesh: AnyMesh): number {
  if (mesh.isBatchedMesh) return checksumOfBatch(mesh as BatchedMesh);
  if (!mesh.isInstancedMesh) return 0;
  const { instanceMatrix, count } = mesh as InstancedMesh;
  let sum = count;
  for (let i = 0; i < 16 * count; i++) sum = addToChecksum(sum, instanceMatrix.array[i]);
  return sum;
}

function checksumOfBatch(batch: BatchedMesh): number {
  let sum = 0;
  // With an older three, the fit reports the error.
  if (batch.instanceCount === undefined) return sum;
  forEachOfBatch(batch, (id, placed, range) => {
    sum = (placed!.elements.reduce(addToChecksum, sum) + Math.imul(id + 1, range!.start + 1)) | 0;
  });
  return sum;
}
