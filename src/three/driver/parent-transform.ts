import { Matrix4, type Object3D, type Quaternion, Vector3 } from 'three';
import { currentMatrix } from '../transforms.js';

const IDENTITY = new Matrix4();
const factors = new Vector3();

/** Scales that differ by this factor can skew a body visibly. */
const UNEVEN = 1.01;

/** Reads the pose of a matrix whose axes are mirrored where `scale` is negative. It spoils the matrix. */
export function readMatrixPose(
  matrix: Matrix4,
  scale: Vector3,
  position: Vector3,
  quaternion: Quaternion,
): void {
  position.setFromMatrixPosition(matrix);
  const { x, y, z } = factors.setFromMatrixScale(matrix);
  factors.set((scale.x < 0 ? -1 : 1) / x, (scale.y < 0 ? -1 : 1) / y, (scale.z < 0 ? -1 : 1) / z);
  quaternion.setFromRotationMatrix(matrix.scale(factors)).normalize();
}

/** An object's frame at one moment. It never changes, so a body knows by identity that its parent moved. */
export class ParentTransform {
  readonly inverse: Matrix4;
  readonly isWorld: boolean;
  readonly isFlat: boolean;
  /** Whether it stretches some directions more than others, which skews what turns inside it. */
  readonly isUneven: boolean;

  constructor(readonly matrix = new Matrix4()) {
    this.inverse = matrix.clone().invert();
    this.isWorld = matrix.equals(IDENTITY);
    const { x, y, z } = factors.setFromMatrixScale(matrix);
    this.isFlat = x * y * z === 0;
    this.isUneven = Math.max(x, y, z) > Math.min(x, y, z) * UNEVEN;
  }
}

/** Watches one ancestor of bodies. All the bodies below it share it, so it is looked at once a pass. */
export class ParentTracker {
  private readonly local = new Matrix4();
  private parent: ParentTracker | null = null;
  private outer: ParentTransform | null = null;
  private space: ParentTransform | null = null;
  private pass = -1;

  constructor(
    readonly object: Object3D,
    private readonly spaces: ParentTrackers,
  ) {}

  read(): ParentTransform {
    const { object, spaces } = this;
    if (this.pass === spaces.pass) return this.space!;
    this.pass = spaces.pass;
    const matrix = currentMatrix(object);
    if (object.parent !== (this.parent?.object ?? null))
      this.parent = object.parent && spaces.watch(object.parent);
    const outer = this.parent?.read() ?? null;
    if (!this.space || outer !== this.outer || !matrix.equals(this.local)) {
      this.outer = outer;
      this.local.copy(matrix);
      // A plain wrapping group shares the space around it.
      this.space =
        outer && this.local.equals(IDENTITY)
          ? outer
          : new ParentTransform(this.local.clone().premultiply(outer?.matrix ?? IDENTITY));
    }
    return this.space;
  }
}

/** The frames of all the objects that have bodies below them. */
export class ParentTrackers {
  /** Raise it whenever objects may have moved. */
  pass = 0;
  private readonly watches = new WeakMap<Object3D, ParentTracker>();

  watch(object: Object3D): ParentTracker {
    let watch = this.watches.get(object);
    if (!watch) this.watches.set(object, (watch = new ParentTracker(object, this)));
    return watch;
  }

  holdsBodies(object: Object3D): boolean {
    return object.children.length > 0 && this.watches.has(object);
  }
}
