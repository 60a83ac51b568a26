import { PairSearch } from '../../collision/distance/pair-search.js';
import { Aabb } from '../../math/aabb.js';
import { Transform } from '../../math/transform.js';
import { Vec3 } from '../../math/vec3.js';
import { boundsOf } from '../../shapes/operations.js';
import { itemsInBounds } from '../../shapes/tree-query.js';
import { IntList } from '../../storage/int-list.js';
import { BodyFlag, BodyInt } from '../../world/fields.js';
import type { BodyHandle } from '../../world/handles.js';
import { flagsOf, transformOf } from '../../world/rows.js';
import type { Figure } from './figure.js';
import { Firmness, Piece } from './piece.js';

const [X, Y, Z] = [new Vec3().set(1, 0, 0), new Vec3().set(0, 1, 0), new Vec3().set(0, 0, 1)];
const placed = new Transform();
const shift = new Vec3();
const half = new Vec3();
const local = new Aabb();
const items: number[] = [];

/** The convex pieces that a character can reach in a step. For speed, trees are searched once and not for each cast. */
export class Surroundings extends PairSearch {
  /** The offsets that the character may take. */
  readonly reach = new Aabb();
  /** The rows of the bodies that are near those, oldest first. */
  readonly near = new IntList();
  /** The first `count` are in use. */
  readonly pieces: Piece[] = [];
  count = 0;

  private readonly space = new Aabb();
  /** `space`, with the way that `body` has come. */
  private readonly searched = new Aabb();
  private body!: BodyHandle;

  constructor(private readonly figure: Figure) {
    super();
    this.limit = 1;
  }

  findBodies(): void {
    const { sim, shape, transform } = this.figure;
    const { space, reach, near } = this;
    boundsOf(shape, transform, space).grow(sim.settings.touch);
    space.min.add(reach.min);
    space.max.add(reach.max);
    near.length = 0;
    sim.fixedTree.query(space, near);
    sim.movingTree.query(space, near);
    near.sort(sim.bodies.ints, BodyInt.Size, BodyInt.Serial);
  }

  /** Whether any of those is awake, the character's own too. */
  get isStirring(): boolean {
    const { items, length } = this.near;
    for (let i = 0; i < length; i++) if (flagsOf(this.figure.sim, items[i]) & BodyFlag.Awake) return true;
    return false;
  }

  findPieces(): void {
    const { figure, near } = this;
    const { sim, transform } = figure;
    const { ground } = figure.state;
    this.count = 0;
    for (let i = 0; i < near.length; i++) {
      const body = (this.body = sim.handles[near.items[i]]);
      if (!figure.meets(body)) continue;
      // Other characters and dynamic bodies have been kept out of this one, and need not have come in a line.
      if (body.type === 'kinematic' && !body.controller) figure.carryOf(body, transform.position, shift);
      else if (body === ground.body) figure.carryOf(body, ground.point, shift);
      else shift.set(0, 0, 0);
      this.searched.copy(this.space).sweep(shift);
      this.search(figure.shape, transform, body.shape, transformOf(sim, body.id, placed));
    }
  }

  /** Widens the search if an offset is out of its reach. */
  cover(offset: Vec3): void {
    const { min, max } = this.reach;
    const { x, y, z } = offset;
    if (x >= min.x && x <= max.x && y >= min.y && y <= max.y && z >= min.z && z <= max.z) return;
    this.reach.include(offset).grow(this.figure.radius / 4);
    this.findBodies();
    this.findPieces();
  }

  override bound(): number {
    const { b } = this;
    const { min, max } = this.searched;
    b.spanBox(X);
    if (b.low > max.x || b.high < min.x) return 1;
    b.spanBox(Z);
    if (b.low > max.z || b.high < min.z) return 1;
    b.spanBox(Y);
    return b.low > max.y || b.high < min.y ? 1 : 0;
  }

  /** For speed, triangles are found by one box in their own frame, and not by ranking the tree's nodes. */
  protected override enter(): boolean {
    const { b } = this;
    if (!b.isTriangle) return true;
    const { min, max } = this.searched;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = b.transform;
    const { x, y, z } = half.difference(max, min).scale(0.5);
    b.transform.applyInverse(local.min, local.min.copy(min).add(half));
    half.set(
      Math.abs(xx) * x + Math.abs(yx) * y + Math.abs(zx) * z,
      Math.abs(xy) * x + Math.abs(yy) * y + Math.abs(zy) * z,
      Math.abs(xz) * x + Math.abs(yz) * y + Math.abs(zz) * z,
    );
    local.max.copy(local.min).add(half);
    local.min.sub(half);
    const count = itemsInBounds(b.tree, local, items);
    for (let i = 0; i < count; i++) {
      b.loadTriangle(items[i]);
      if (this.holdsTriangle()) this.visit();
    }
    return false;
  }

  protected visit(): void {
    const { b, body, figure } = this;
    const piece = (this.pieces[this.count++] ??= new Piece(figure));
    piece.load(b);
    piece.body = body;
    piece.shift.copy(shift);
    if (body.type === 'fixed') piece.firmness = Firmness.Fixed;
    else if (body === figure.state.ground.body) piece.firmness = Firmness.Ground;
    else piece.firmness = body.type === 'kinematic' ? Firmness.Kinematic : Firmness.Dynamic;
  }

  private holdsTriangle(): boolean {
    const { b } = this;
    const { min, max } = this.searched;
    b.span(X);
    if (b.low > max.x || b.high < min.x) return false;
    b.span(Z);
    if (b.low > max.z || b.high < min.z) return false;
    b.span(Y);
    return b.low <= max.y && b.high >= min.y;
  }
}
