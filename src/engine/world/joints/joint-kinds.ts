import { Freedom } from '../../solver/joint-layout.js';
import {
  type Drive,
  GAP,
  type Row,
  SPIN,
  damperRows,
  driveRow,
  lockedRows,
  rowsWithin,
} from './joint-rows.js';
import type { JointOptions, JointType } from './joint-types.js';

/** The options that only some types take, checked and with their defaults. */
export interface KindOptions {
  readonly limits: readonly [number, number];
  readonly motor: Drive | undefined;
  readonly friction: Drive | undefined;
  readonly swing: number;
  readonly twist: readonly [number, number];
  readonly length: number;
  readonly spring: Drive;
}

/** What makes a type of joint what it is. Its freedoms are in its own frame, whose x is the `axis` option. */
export interface JointKind {
  /** The options that it takes beyond those of every joint. */
  readonly options: readonly (keyof JointOptions)[];
  /** The freedom that `joint.value` reads. */
  readonly value?: Freedom.Twist | Freedom.AlongX | Freedom.Distance;
  /** At most nine. */
  rows(options: KindOptions): Row[];
}

const TILT = [Freedom.TiltY, Freedom.TiltZ];
const GUIDED = ['limits', 'motor', 'friction'] as const;

/** The limits, motor and friction of a joint's one free motion. */
function guidedRows(freedom: Freedom, { limits, motor, friction }: KindOptions): Row[] {
  return [
    ...rowsWithin(freedom, ...limits),
    ...(motor ? [driveRow(freedom, motor, ...limits)] : []),
    ...(friction ? [driveRow(freedom, friction)] : []),
  ];
}

export const JOINT_KINDS: Record<JointType, JointKind> = {
  fixed: { options: [], rows: () => lockedRows([...GAP, Freedom.Twist, ...TILT]) },
  ball: {
    options: ['swing', 'twist', 'friction'],
    rows: ({ swing, twist, friction }) => [
      ...lockedRows(GAP),
      ...(swing === 0 ? lockedRows(TILT) : rowsWithin(Freedom.Swing, -Infinity, swing)),
      ...rowsWithin(Freedom.Twist, ...twist),
      ...(friction ? SPIN.map((freedom) => driveRow(freedom, friction)) : []),
    ],
  },
  hinge: {
    options: GUIDED,
    value: Freedom.Twist,
    rows: (options) => [...lockedRows([...GAP, ...TILT]), ...guidedRows(Freedom.Twist, options)],
  },
  slider: {
    options: GUIDED,
    value: Freedom.AlongX,
    rows: (options) => [
      ...lockedRows([Freedom.AlongY, Freedom.AlongZ, Freedom.Twist, ...TILT]),
      ...guidedRows(Freedom.AlongX, options),
    ],
  },
  spring: {
    options: ['length', 'frequency', 'dampingRatio'],
    value: Freedom.Distance,
    rows: ({ spring }) => [driveRow(Freedom.Distance, spring)],
  },
  rope: {
    options: ['length'],
    value: Freedom.Distance,
    rows: ({ length }) => [...rowsWithin(Freedom.Distance, -Infinity, length), ...damperRows()],
  },
  rod: {
    options: ['length'],
    value: Freedom.Distance,
    rows: ({ length }) => [...rowsWithin(Freedom.Distance, length, length), ...damperRows()],
  },
};
