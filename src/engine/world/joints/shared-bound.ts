import { Vec3 } from '../../math/vec3.js';
import { SolverRow } from '../../solver/joint-layout.js';

const wanted = new Vec3();

/**
 * Makes three rows on the world's axes, the first at `at`, share one bound on the size of their impulse, which the
 * first holds as its `MaxImpulse`. Each bounded alone, they would resist up to √3 times as much along a diagonal.
 *
 * It predicts the impulse that they will ask for, which is the last one plus `extra`, and shortens that to the bound.
 * Each row may then have what the other two leave.
 */
export function shareBound(joints: Float32Array, at: number, extra: Vec3): void {
  const bound = joints[at + SolverRow.MaxImpulse];
  wanted.x = joints[at + SolverRow.Impulse] + extra.x;
  wanted.y = joints[at + SolverRow.Size + SolverRow.Impulse] + extra.y;
  wanted.z = joints[at + 2 * SolverRow.Size + SolverRow.Impulse] + extra.z;
  const size = wanted.lengthSquared();
  const spare = Math.max(0, bound * bound - size);
  const share = size > bound * bound ? (bound * bound) / size : 1;
  joints[at + SolverRow.MaxImpulse] = Math.sqrt(spare + share * wanted.x * wanted.x);
  joints[at + SolverRow.Size + SolverRow.MaxImpulse] = Math.sqrt(spare + share * wanted.y * wanted.y);
  joints[at + 2 * SolverRow.Size + SolverRow.MaxImpulse] = Math.sqrt(spare + share * wanted.z * wanted.z);
}
