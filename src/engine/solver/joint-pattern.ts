/**
 * Works out where the factors of a system of joints can be other than 0: the symbolic half of a sparse LDLᵀ.
 *
 * Two joints are neighbours if they share a dynamic body. Eliminating a joint makes all its neighbours neighbours of
 * one another, which is fill. Taking the joint with the fewest neighbours each time (minimum degree) leaves little
 * or none in chains, trees and loops, whatever their length.
 */
import { type Freedom, Pattern, type Role } from './joint-layout.js';

export interface JointOutline {
  /** Counted among the system's bodies. */
  readonly bodies: readonly [number, number];
  readonly flags: number;
  readonly rows: readonly { readonly freedom: Freedom; readonly role: Role }[];
}

export interface SystemOutline {
  readonly isDynamic: readonly boolean[];
  readonly joints: readonly JointOutline[];
  readonly isBounded: boolean;
}

export interface SystemPattern {
  /** A `Pattern`, with its joints, rows and entries. */
  readonly words: readonly number[];
  /** The outline's joints, in the order that the pattern has them. */
  readonly order: readonly number[];
}

/**
 * The multiplications that factoring may take: so many for each row, which keeps the cost linear, and an allowance
 * under which a small system is cheap however it is tangled.
 */
const PRODUCTS_PER_ROW = 150;
const PRODUCTS_ALLOWED = 30_000;

function rowCountOf(joints: readonly JointOutline[], indices: readonly number[]): number {
  return indices.reduce((count, index) => count + joints[index].rows.length, 0);
}

/** For speed these are arrays and not sets: the budget keeps them short. */
function addNeighbours(own: number[], others: readonly number[], self: number): void {
  for (const other of others) if (other !== self && !own.includes(other)) own.push(other);
}

/** Undefined if a hub has so many joints that they alone would pass the budget. */
function findNeighbours({ isDynamic, joints }: SystemOutline, budget: number): number[][] | undefined {
  const jointsOf = isDynamic.map((): number[] => []);
  joints.forEach(({ bodies }, index) => {
    for (const body of bodies) if (isDynamic[body]) jointsOf[body].push(index);
  });
  const cubed = (count: number): number => count * count * count;
  if (jointsOf.some((own) => cubed(rowCountOf(joints, own)) / 6 > budget)) return undefined;
  return joints.map(({ bodies }, index) => {
    const own: number[] = [];
    for (const body of bodies) addNeighbours(own, jointsOf[body], index);
    return own;
  });
}

interface Elimination {
  readonly order: number[];
  /** For each joint, those eliminated before it that were then its neighbours, in their order. */
  readonly earlier: number[][];
}

/** Undefined once the budget is spent. */
function eliminate(
  joints: readonly JointOutline[],
  neighbours: number[][],
  budget: number,
): Elimination | undefined {
  const order: number[] = [];
  const earlier = joints.map((): number[] => []);
  const isDone = joints.map(() => false);
  // A joint is listed again whenever its degree changes, and the stale listing is skipped.
  const byDegree: number[][] = [];
  let degree = 0;
  function list(joint: number): void {
    (byDegree[neighbours[joint].length] ??= []).push(joint);
    degree = Math.min(degree, neighbours[joint].length);
  }
  joints.forEach((_, joint) => list(joint));

  while (order.length < joints.length) {
    while (!byDegree[degree]?.length) degree++;
    const joint = byDegree[degree].pop()!;
    const later = neighbours[joint];
    if (isDone[joint] || later.length !== degree) continue;
    isDone[joint] = true;
    order.push(joint);
    const own = joints[joint].rows.length;
    budget -= own * (rowCountOf(joints, earlier[joint]) + own / 2) * (rowCountOf(joints, later) + own / 2);
    if (budget < 0) return undefined;
    for (const other of later) {
      earlier[other].push(joint);
      neighbours[other].splice(neighbours[other].indexOf(joint), 1);
      addNeighbours(neighbours[other], later, other);
      list(other);
    }
  }
  return { order, earlier };
}

function sharedBodies(row: JointOutline, column: JointOutline, isDynamic: readonly boolean[]): number {
  let bits = 0;
  for (let pairing = 0; pairing < 4; pairing++) {
    const body = row.bodies[pairing >> 1];
    if (isDynamic[body] && body === column.bodies[pairing & 1]) bits |= 1 << pairing;
  }
  return bits;
}

function writeWords(
  { isDynamic, joints, isBounded }: SystemOutline,
  { order, earlier }: Elimination,
): number[] {
  const words = [isDynamic.length, joints.length, 0, 0, +isBounded];
  const firstRows: number[] = [];
  for (const index of order) {
    const joint = joints[index];
    firstRows[index] = words[Pattern.RowCount];
    words[Pattern.RowCount] += joint.rows.length;
    words.push(...joint.bodies, joint.rows.length, joint.flags);
    const columns = [...earlier[index], index].flatMap((other) => {
      const shared = sharedBodies(joint, joints[other], isDynamic);
      return joints[other].rows.map((_, i) => [firstRows[other] + i, shared]);
    });
    joint.rows.forEach(({ freedom, role }, i) => {
      const entryCount = columns.length - joint.rows.length + i;
      words[Pattern.EntryCount] += entryCount;
      words.push(freedom, role, entryCount);
      for (let entry = 0; entry < entryCount; entry++) words.push(columns[entry][0], columns[entry][1]);
    });
  }
  return words;
}

/** Undefined if the system is too dense to be factored within its budget, as a large net or hub is. */
export function patternOf(outline: SystemOutline): SystemPattern | undefined {
  const { joints } = outline;
  const budget = PRODUCTS_ALLOWED + PRODUCTS_PER_ROW * rowCountOf(joints, [...joints.keys()]);
  const neighbours = findNeighbours(outline, budget);
  const elimination = neighbours && eliminate(joints, neighbours, budget);
  return elimination && { words: writeWords(outline, elimination), order: elimination.order };
}
