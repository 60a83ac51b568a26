/**
 * Minimises |x|² subject to normal · x ≤ bound for each limit, by the dual active-set method (Goldfarb and Idnani 1983).
 * From x = 0 it meets the most broken limit, while keeping to those that already bind and dropping any that stop binding.
 */

export interface Limit {
  readonly normal: Float64Array;
  readonly bound: number;
}

export interface Solution<T> {
  /** Null if the limits contradict each other. */
  readonly x: Float64Array | null;
  /** The limits that decide `x`, or those that contradict each other. */
  readonly binding: T[];
}

/** Normals are about 1 long. One with less than this left beside the binding ones depends on them. */
const DEPENDENT = 1e-4;
/** The method ends by itself, unless rounding makes it circle. */
const MOST_STEPS_A_LIMIT = 20;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function addScaled(to: Float64Array, vector: Float64Array, factor: number): void {
  for (let i = 0; i < to.length; i++) to[i] += factor * vector[i];
}

/** The binding limits with their multipliers, and a QR factorisation of their normals. */
class BindingSet<T extends Limit> {
  readonly limits: T[] = [];
  readonly multipliers: number[] = [];
  private readonly basis: Float64Array[] = [];
  private readonly columns: number[][] = [];

  add(limit: T, multiplier: number): void {
    this.limits.push(limit);
    this.multipliers.push(multiplier);
    this.factor(limit);
  }

  drop(index: number): void {
    this.limits.splice(index, 1);
    this.multipliers.splice(index, 1);
    this.basis.length = this.columns.length = index;
    for (const limit of this.limits.slice(index)) this.factor(limit);
  }

  /** Splits a vector into `shares` of the binding normals, and a `rest` at right angles to them all. */
  split(vector: Float64Array): { shares: number[]; rest: Float64Array } {
    const { parts: shares, rest } = this.project(vector);
    for (let k = shares.length - 1; k >= 0; k--) {
      shares[k] /= this.columns[k][k];
      for (let i = 0; i < k; i++) shares[i] -= this.columns[k][i] * shares[k];
    }
    return { shares, rest };
  }

  private project(vector: Float64Array): { parts: number[]; rest: Float64Array } {
    const rest = vector.slice();
    const parts = this.basis.map((unit) => {
      const part = dot(unit, rest);
      addScaled(rest, unit, -part);
      return part;
    });
    return { parts, rest };
  }

  private factor({ normal }: T): void {
    const { parts, rest } = this.project(normal);
    const length = Math.sqrt(dot(rest, rest));
    this.basis.push(rest.map((part) => part / length));
    this.columns.push([...parts, length]);
  }
}

/** Moves `x` on to a broken limit. If that cannot be done, it returns the limits that stand against it. */
function meet<T extends Limit>(limit: T, x: Float64Array, binding: BindingSet<T>): T[] | null {
  const { multipliers } = binding;
  for (let multiplier = 0; ;) {
    const { shares, rest } = binding.split(limit.normal);
    const square = dot(rest, rest);
    const isFree = square > DEPENDENT * DEPENDENT;
    const whole = isFree ? (dot(limit.normal, x) - limit.bound) / square : Infinity;
    const untilDropped = shares.map((share, k) => (share > DEPENDENT ? multipliers[k] / share : Infinity));
    const step = Math.min(whole, ...untilDropped);
    if (step === Infinity) return binding.limits.filter((_, k) => shares[k] < -DEPENDENT);
    if (isFree) addScaled(x, rest, -step);
    shares.forEach((share, k) => (multipliers[k] = Math.max(0, multipliers[k] - step * share)));
    multiplier += step;
    if (step === whole) {
      binding.add(limit, multiplier);
      return null;
    }
    binding.drop(untilDropped.indexOf(step));
  }
}

/** The shortest vector of `size` numbers that breaks no limit by more than `slack`. */
export function shortestSolution<T extends Limit>(
  limits: readonly T[],
  size: number,
  slack: number,
): Solution<T> {
  const x = new Float64Array(size);
  const binding = new BindingSet<T>();
  for (let step = 0; step <= MOST_STEPS_A_LIMIT * limits.length; step++) {
    const excesses = limits.map(({ normal, bound }) => dot(normal, x) - bound);
    const worst = Math.max(...excesses);
    if (worst <= slack) return { x, binding: binding.limits };
    const limit = limits[excesses.indexOf(worst)];
    const against = meet(limit, x, binding);
    if (against) return { x: null, binding: [...against, limit] };
  }
  return { x: null, binding: binding.limits };
}
