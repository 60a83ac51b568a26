import type { Aabb } from '../math/aabb.js';
import { IntList } from '../storage/int-list.js';
import type { Store } from '../storage/store.js';
import { Table, type TableState } from '../storage/table.js';
import { buildTree, refit } from './tree-build.js';
import { Box, NONE, Node, Repair, countMeeting } from './tree-nodes.js';

/** Subtrees that are kept through many rebuilds come to overlap, so all is rebuilt after this many changes a leaf. */
const CHANGES_PER_FULL_BUILD = 4;
/** A leaf keeps its place in the tree through this many short moves. */
const MOVES_IN_PLACE = 8;

interface TreeState {
  readonly root: number;
  readonly nodes: TableState;
}

const stack = new IntList();
const subtrees = new IntList();

/**
 * A dynamic tree of boxes. A change only marks the path above it; the next query repairs what was marked and
 * keeps the rest, so cost follows what moved. After a short move it only fits the boxes again.
 */
export class AabbTree implements Store<TreeState> {
  readonly nodes = new Table(Box.Size, Node.Size);
  /** As the last rebuild left it. To search the tree, use `currentRoot`. */
  root = NONE;
  /** Leaves that are not in the tree yet. */
  readonly loose = new IntList();
  private changes = 0;
  /** Its height after the last full build. Partial rebuilds make it taller, and at twice this it is built afresh. */
  private freshHeight = 0;
  private stale = false;

  /** Returns the leaf, which keeps its number until it is removed. */
  insert(bounds: Aabb, item: number): number {
    const leaf = this.nodes.add();
    const { ints } = this.nodes;
    ints[leaf * Node.Size + Node.Parent] = ints[leaf * Node.Size + Node.Left] = NONE;
    ints[leaf * Node.Size + Node.Right] = item;
    ints[leaf * Node.Size + Node.Moves] = ints[leaf * Node.Size + Node.Height] = 0;
    ints[leaf * Node.Size + Node.Muted] = 0;
    this.loose.push(leaf);
    bounds.store(this.nodes.reals, leaf * Box.Size);
    this.markAbove(leaf, Repair.Rebuild);
    return leaf;
  }

  move(leaf: number, bounds: Aabb): void {
    const { reals, ints } = this.nodes;
    const isShort = countMeeting(reals, leaf * Box.Size, bounds) === 1;
    const keepsPlace = isShort && ++ints[leaf * Node.Size + Node.Moves] <= MOVES_IN_PLACE;
    bounds.store(reals, leaf * Box.Size);
    this.markAbove(leaf, keepsPlace ? Repair.Refit : Repair.Rebuild);
  }

  remove(leaf: number): void {
    this.nodes.ints[leaf * Node.Size + Node.Right] = NONE;
    this.markAbove(leaf, Repair.Rebuild);
  }

  /** Changes no box, so the tree needs no rebuild. */
  setMuted(leaf: number, isMuted: boolean): void {
    const { ints } = this.nodes;
    ints[leaf * Node.Size + Node.Muted] = +isMuted;
    for (let node = leaf; (node = ints[node * Node.Size + Node.Parent]) !== NONE;) {
      const at = node * Node.Size;
      ints[at + Node.Muted] =
        ints[ints[at + Node.Left] * Node.Size + Node.Muted] &
        ints[ints[at + Node.Right] * Node.Size + Node.Muted];
    }
  }

  /** Adds to `found` the items whose boxes meet `bounds`, until it holds `most`. */
  query(bounds: Aabb, found: IntList, skipsMuted = false, most = -1): void {
    const root = this.currentRoot();
    const { reals, ints } = this.nodes;
    if (root === NONE || !countMeeting(reals, root * Box.Size, bounds)) return;
    const waiting = stack.reserve(this.height() + 2);
    waiting[0] = root;
    for (let count = 1; count > 0;) {
      const node = waiting[--count] * Node.Size;
      if (skipsMuted && ints[node + Node.Muted] === 1) continue;
      const left = ints[node + Node.Left];
      const right = ints[node + Node.Right];
      if (left === NONE) {
        found.push(right);
        if (found.length === most) return;
        continue;
      }
      // For speed a child is always written, and counted only if it is met: a branch would go either way.
      waiting[count] = left;
      count += countMeeting(reals, left * Box.Size, bounds);
      waiting[count] = right;
      count += countMeeting(reals, right * Box.Size, bounds);
    }
  }

  /** Brings the tree up to date, and returns its root or `NONE`. */
  currentRoot(): number {
    if (this.stale) this.rebuild();
    return this.root;
  }

  save(): TreeState {
    return { root: this.currentRoot(), nodes: this.nodes.save() };
  }

  load({ root, nodes }: TreeState): void {
    this.nodes.load(nodes);
    this.root = root;
    this.loose.length = 0;
    this.stale = false;
  }

  release(): void {
    this.nodes.release();
    this.loose.release();
    this.root = NONE;
  }

  private markAbove(node: number, repair: Repair): void {
    const { ints } = this.nodes;
    let parent = ints[node * Node.Size + Node.Parent];
    while (parent !== NONE && ints[parent * Node.Size + Node.Repair] < repair) {
      ints[parent * Node.Size + Node.Repair] = repair;
      parent = ints[parent * Node.Size + Node.Parent];
    }
    this.changes++;
    this.stale = true;
  }

  /** Marks the path down to where a new leaf belongs, so that the rebuild puts it among its neighbours. */
  private markNearest(leaf: number): void {
    const { ints } = this.nodes;
    let node = this.root;
    while (node !== NONE && ints[node * Node.Size + Node.Left] !== NONE) {
      ints[node * Node.Size + Node.Repair] = Repair.Rebuild;
      const left = ints[node * Node.Size + Node.Left];
      const right = ints[node * Node.Size + Node.Right];
      node = this.distance(leaf, left) < this.distance(leaf, right) ? left : right;
    }
  }

  private distance(a: number, b: number): number {
    const { reals } = this.nodes;
    let sum = 0;
    for (let i = 0; i < Box.Size; i++) sum += Math.abs(reals[a * Box.Size + i] - reals[b * Box.Size + i]);
    return sum;
  }

  private rebuild(): void {
    const { nodes, loose } = this;
    const { ints } = nodes;
    const isWorn = this.changes + 8 * loose.length > (CHANGES_PER_FULL_BUILD * nodes.count) / 2;
    const isFull = isWorn || this.height() > 2 * this.freshHeight + 4;
    if (isFull) this.changes = 0;
    while (loose.length > 0) {
      const leaf = loose.pop();
      if (!isFull) this.markNearest(leaf);
      stack.push(leaf);
    }
    if (this.root !== NONE) stack.push(this.root);

    subtrees.length = 0;
    while (stack.length > 0) {
      const node = stack.pop();
      const left = ints[node * Node.Size + Node.Left];
      const right = ints[node * Node.Size + Node.Right];
      if (left !== NONE && (isFull || ints[node * Node.Size + Node.Repair] === Repair.Rebuild)) {
        stack.push(left);
        stack.push(right);
        nodes.remove(node);
      } else if (right === NONE) nodes.remove(node);
      else {
        if (left === NONE) ints[node * Node.Size + Node.Moves] = 0;
        else refit(nodes, node);
        subtrees.push(node);
      }
    }

    this.root = subtrees.length > 0 ? buildTree(nodes, subtrees.items, subtrees.length) : NONE;
    if (this.root !== NONE) nodes.ints[this.root * Node.Size + Node.Parent] = NONE;
    if (isFull) this.freshHeight = this.height();
    this.stale = false;
  }

  private height(): number {
    return this.root === NONE ? 0 : this.nodes.ints[this.root * Node.Size + Node.Height];
  }
}
