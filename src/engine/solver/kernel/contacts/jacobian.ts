/**
 * A constraint on how fast two bodies part at one point, along one direction e. The normal constraint and sliding
 * friction are both of this kind. With the anchors rA and rB from each centre of mass to the point:
 *
 *   J v          = e · (vB + ωB × rB − vA − ωA × rA)
 *   J            = [−e, −rA × e, e, rB × e]
 *   J₁ M⁻¹ J₂ᵀ   = e₁ · (mA⁻¹ + mB⁻¹) e₂ + (rA × e₁) · IA⁻¹ (rA × e₂) + (rB × e₁) · IB⁻¹ (rB × e₂)
 *
 * The effective mass is 1 / (J M⁻¹Jᵀ). Each m⁻¹ is a diagonal matrix, so that an axis can be locked. For speed, J
 * is worked out once a step, and does not follow the bodies as they turn through its substeps.
 */
import { Lane, plus, times } from '../lane';
import { at, cross, dot, dotWith, read, transform } from '../vectors';

/** The angular parts of J and of M⁻¹Jᵀ, as offsets in lanes. A's are stored without their minus sign. */
export const enum Jacobian {
  /** r × e */
  AngularA = 0,
  AngularB = 3,
  /** I⁻¹ (r × e): the spin that a unit of impulse adds. */
  ResponseA = 6,
  ResponseB = 9,
  Size = 12,
}

/** M⁻¹ of a block's two bodies, as offsets in lanes. */
export const enum InverseMasses {
  /** I⁻¹, as xx yy zz xy xz yz. */
  AngularA = 0,
  AngularB = 6,
  /** mA⁻¹ + mB⁻¹, for each axis. */
  LinearSum = 12,
  Size = 15,
}

/** `anchors` is rA, then rB. */
export function prepareJacobian(jacobian: usize, anchors: usize, direction: usize): void {
  cross(at(jacobian, Jacobian.AngularA), anchors, direction);
  cross(at(jacobian, Jacobian.AngularB), at(anchors, 3), direction);
}

export function writeResponses(jacobian: usize, inverseMasses: usize): void {
  const inertiaA = at(inverseMasses, InverseMasses.AngularA),
    inertiaB = at(inverseMasses, InverseMasses.AngularB);
  transform(at(jacobian, Jacobian.ResponseA), inertiaA, at(jacobian, Jacobian.AngularA));
  transform(at(jacobian, Jacobian.ResponseB), inertiaB, at(jacobian, Jacobian.AngularB));
}

/** The linear term of J₁ M⁻¹ J₂ᵀ. */
export function linearResponse(inverseMasses: usize, direction1: usize, direction2: usize): Lane {
  const sum = at(inverseMasses, InverseMasses.LinearSum);
  return dotWith(
    direction1,
    times(read(sum, 0), read(direction2, 0)),
    times(read(sum, 1), read(direction2, 1)),
    times(read(sum, 2), read(direction2, 2)),
  );
}

/** The angular terms of J₁ M⁻¹ J₂ᵀ. */
export function angularResponse(jacobian1: usize, jacobian2: usize): Lane {
  return plus(
    dot(at(jacobian1, Jacobian.AngularA), at(jacobian2, Jacobian.ResponseA)),
    dot(at(jacobian1, Jacobian.AngularB), at(jacobian2, Jacobian.ResponseB)),
  );
}
