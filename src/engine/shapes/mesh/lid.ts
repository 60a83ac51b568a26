import { Vec3 } from '../../math/vec3.js';
import { forEach, mapped, sorted, type Job } from '../job.js';
import { areaNormal, type Soup } from '../points.js';

/** The search for the best lid takes cubic time, so a longer rim is first trimmed to this many corners. */
const MOST_CORNERS = 96;
/** The rim runs straight through a corner whose sine is below this. */
const STRAIGHT = 1e-4;
/** A lid's triangle folds back on the mesh if the cosine between their normals is below this. */
const FOLDED = -0.9;
/** A folded triangle counts as this many times its area. */
const FOLD_COST = 8;

/** The triangles that close one hole, wound as the mesh around it is. */
export interface Lid {
  readonly triangles: number[];
  /** The sum of their normals, each as long as its triangle's area. */
  readonly facing: Vec3;
  /** How much of the rim's length they fold back along, as they do all round a flat sheet. */
  readonly foldedShare: number;
}

/** A vertex of the rim, and the unit normal of the mesh along the edge to the next. */
interface Corner {
  readonly vertex: number;
  readonly beside: Vec3;
}

const normal = new Vec3();

/**
 * The lid of least area, by dynamic programming (Barequet and Sharir). Folds cost extra, or a wide cabinet with neither
 * back nor underside would be closed by a slope from its top to its toe, and two triangles lying on its sides.
 */
export function* lidFor({ vertices, triangles }: Soup, rim: readonly number[]): Job<Lid> {
  const facing = new Vec3();
  const whole = yield* mapped(rim, (edge): Corner => {
    const at = edge - (edge % 3);
    const beside = areaNormal(vertices, triangles[at], triangles[at + 1], triangles[at + 2], new Vec3());
    return { vertex: triangles[edge], beside: beside.normalize() };
  });
  for (let i = 2; i < whole.length; i++) {
    facing.addScaled(
      areaNormal(vertices, whole[i].vertex, whole[i - 1].vertex, whole[0].vertex, normal),
      0.5,
    );
  }
  const lid: number[] = [];
  const corners = yield* trim(vertices, whole, facing, lid);
  const count = corners.length;
  const lengths = corners.map(({ vertex }, i) => distance(vertices, vertex, corners[(i + 1) % count].vertex));

  /** Leaves the normal of the triangle of corners i < j < k in `normal`. */
  const foldedLength = (i: number, j: number, k: number): number => {
    areaNormal(vertices, corners[k].vertex, corners[j].vertex, corners[i].vertex, normal);
    const limit = FOLDED * normal.length();
    let length = 0;
    if (j === i + 1 && normal.dot(corners[i].beside) < limit) length += lengths[i];
    if (k === j + 1 && normal.dot(corners[j].beside) < limit) length += lengths[j];
    if (k - i === count - 1 && normal.dot(corners[k].beside) < limit) length += lengths[k];
    return length;
  };
  // For the stretch of rim from corner i to corner k: the least cost of closing it, and the apex over that chord.
  const costs = new Float64Array(count * count);
  const apexes = new Int32Array(count * count);
  for (let span = 2; span < count; span++) {
    for (let i = 0, k = span; k < count; i++, k++) {
      costs[i * count + k] = Infinity;
      for (let j = i + 1; j < k; j++) {
        const weight = foldedLength(i, j, k) > 0 ? FOLD_COST : 1;
        const cost = costs[i * count + j] + costs[j * count + k] + weight * normal.length();
        if (cost >= costs[i * count + k]) continue;
        costs[i * count + k] = cost;
        apexes[i * count + k] = j;
      }
    }
    yield;
  }
  /** Adds a stretch's triangles, and returns their folded length. */
  const close = (i: number, k: number): number => {
    if (k - i < 2) return 0;
    const j = apexes[i * count + k];
    lid.push(corners[k].vertex, corners[j].vertex, corners[i].vertex);
    return foldedLength(i, j, k) + close(i, j) + close(j, k);
  };
  return { triangles: lid, facing, foldedShare: close(0, count - 1) / lengths.reduce((a, b) => a + b) };
}

/**
 * Cuts off a rim's straight corners, then its bluntest until few enough are left, and adds them to `lid`. Reflex ones
 * go last, because their triangles lie outside the hole.
 */
function* trim(vertices: Float64Array, rim: Corner[], facing: Vec3, lid: number[]): Job<Corner[]> {
  for (let corners = rim; ;) {
    const count = corners.length;
    const unsorted = yield* mapped(corners, (_, at) => {
      const [a, b, c] = [at + 1, at, at + count - 1].map((i) => corners[i % count].vertex);
      const sides = distance(vertices, a, b) * distance(vertices, b, c);
      const sine = areaNormal(vertices, a, b, c, normal).length() / sides;
      const isReflex = sine > STRAIGHT && normal.dot(facing) < 0;
      return { at, triangle: [a, b, c], sine, isReflex };
    });
    const ears = yield* sorted(unsorted, (a, b) => +a.isReflex - +b.isReflex || a.sine - b.sine);
    const straight = ears.filter(({ sine }) => sine <= STRAIGHT).length;
    const wanted = Math.min(straight || Math.min(count - MOST_CORNERS, count >> 2), count - 3);
    if (wanted <= 0) return corners;
    const cut = new Set<number>();
    yield* forEach(ears.slice(0, wanted), ({ at, triangle }) => {
      if (cut.has((at + 1) % count) || cut.has((at + count - 1) % count)) return;
      cut.add(at);
      lid.push(...triangle);
    });
    corners = corners.filter((_, at) => !cut.has(at));
  }
}

function distance(vertices: Float64Array, a: number, b: number): number {
  return new Vec3()
    .load(vertices, 3 * a)
    .sub(new Vec3().load(vertices, 3 * b))
    .length();
}
