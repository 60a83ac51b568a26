import { Freedom } from '../../solver/layout.js';
import type { JointOptions, JointType } from './joint-types.js';

/** What makes a type of joint what it is. Its freedoms are in its own frame, whose x is the `axis` option. */
export interface JointKind {
  /** The freedoms that it holds at 0. */
  readonly locked: readonly Freedom[];
  /** The one that limits and drives act on, and that `joint.value` reads. */
  readonly free?: Freedom;
  /** The options that it takes beyond those of every joint. With `frequency`, it is a spring towards `length`. */
  readonly options: readonly (keyof JointOptions)[];
  /** Limits that follow from its `length`. */
  limitsFor?(length: number): [min: number, max: number];
}

const ALONG = [Freedom.AlongX, Freedom.AlongY, Freedom.AlongZ];
const ABOUT = [Freedom.AboutX, Freedom.AboutY, Freedom.AboutZ];
const GUIDED = ['axis', 'limits', 'motor'] as const;

export const JOINT_KINDS: Record<JointType, JointKind> = {
  fixed: { locked: [...ALONG, ...ABOUT], options: [] },
  ball: { locked: ALONG, options: [] },
  hinge: { locked: [...ALONG, Freedom.AboutY, Freedom.AboutZ], free: Freedom.AboutX, options: GUIDED },
  slider: { locked: [Freedom.AlongY, Freedom.AlongZ, ...ABOUT], free: Freedom.AlongX, options: GUIDED },
  spring: { locked: [], free: Freedom.Distance, options: ['length', 'frequency', 'dampingRatio'] },
  rope: {
    locked: [],
    free: Freedom.Distance,
    options: ['length'],
    limitsFor: (length) => [-Infinity, length],
  },
};
