import { Matrix4, type Object3D, Vector3 } from 'three';
import { currentMatrix } from '../transforms.js';

/** Scales that differ by this factor can skew a body visibly. */
const UNEVEN = 1.01;
const IDENTITY = new Matrix4();

const scale = new Vector3();

/** An ancestor's world matrix at one moment. It is immutable, so one `===` tells a body that its parent moved. */
export class ParentTransform {
  readonly inverse: Matrix4;
  readonly isIdentity: boolean;
  /** Whether it has a scale of 0 along some axis, and so no inverse. */
  readonly isFlat: boolean;
  /** Whether it stretches some directions more than others, which skews what turns inside it. */
  readonly isUneven: boolean;

  constructor(readonly matrix: Matrix4) {
    this.inverse = matrix.clone().invert();
    this.isIdentity = matrix.equals(IDENTITY);
    const { x, y, z } = scale.setFromMatrixScale(matrix);
    this.isFlat = x * y * z === 0;
    this.isUneven = Math.max(x, y, z) > Math.min(x, y, z) * UNEVEN;
  }
}

/** Tracks one ancestor of bodies. For speed, all the bodies below it share the tracker and its cached answer. */
export class ParentTracker {
  private readonly local = new Matrix4();
  private parent: ParentTracker | null = null;
  private parentTransform: ParentTransform | null = null;
  private transform: ParentTransform | null = null;
  private version = -1;

  constructor(
    readonly object: Object3D,
    private readonly trackers: ParentTrackers,
  ) {}

  /** Returns the same transform until the object or one of its ancestors moves. */
  read(): ParentTransform {
    const { object, trackers } = this;
    if (this.version === trackers.version) return this.transform!;
    this.version = trackers.version;
    const matrix = currentMatrix(object);
    if (object.parent !== (this.parent?.object ?? null))
      this.parent = object.parent && trackers.track(object.parent);
    const above = this.parent?.read() ?? null;
    if (!this.transform || above !== this.parentTransform || !matrix.equals(this.local)) {
      this.parentTransform = above;
      this.local.copy(matrix);
      // A group with no transform of its own shares its parent's.
      this.transform =
        above && this.local.equals(IDENTITY)
          ? above
          : new ParentTransform(this.local.clone().premultiply(above?.matrix ?? IDENTITY));
    }
    return this.transform;
  }
}

/** The trackers of all the objects that have bodies below them. */
export class ParentTrackers {
  private readonly byObject = new WeakMap<Object3D, ParentTracker>();
  private invalidations = 0;

  /** A tracker's cached answer holds for as long as this stays the same. */
  get version(): number {
    return this.invalidations;
  }

  /** Makes every tracker look at its object again when it is next read. */
  invalidate(): void {
    this.invalidations++;
  }

  track(object: Object3D): ParentTracker {
    let tracker = this.byObject.get(object);
    if (!tracker) this.byObject.set(object, (tracker = new ParentTracker(object, this)));
    return tracker;
  }

  hasBodiesBelow(object: Object3D): boolean {
    return object.children.length > 0 && this.byObject.has(object);
  }
}
