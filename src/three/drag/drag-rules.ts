import { Vector3 } from 'three';
import type { RigidBody } from '../../engine/index.js';
import {
  readBoolean,
  readChoice,
  readDirection,
  readGroupNames,
  readNonNegative,
  refuse,
} from '../../engine/math/input.js';
import { readPlane } from '../../engine/movement/placement/freedom.js';
import { readBodyOrRef } from '../body-or-ref.js';
import type { DragOptions } from './drag-types.js';

type Defaulted = 'mode' | 'side' | 'maxTilt' | 'carry' | 'gap' | 'grid' | 'snap' | 'guides' | 'turnStep';

/** The props that decide where a gesture takes the body, checked and with their defaults filled in. */
export interface DragRules
  extends
    Required<Pick<DragOptions, Defaulted>>,
    Pick<DragOptions, 'on' | 'backTo' | 'filter' | 'constrain'> {
  /** Of `plane`. */
  readonly normal: Vector3;
  readonly axis: Vector3 | undefined;
  readonly within: RigidBody | undefined;
  readonly with: readonly RigidBody[];
}

const named = (prop: string): string => `<Draggable> ${prop}`;

function readGroups(prop: string, value: readonly string[] | undefined): readonly string[] | undefined {
  return value === undefined ? value : readGroupNames(named(prop), value);
}

function readCallback<T>(prop: string, value: T): T {
  return value === undefined || typeof value === 'function'
    ? value
    : refuse(named(prop), 'a function', value);
}

export function readRules(props: DragOptions): DragRules {
  const { mode = 'block', plane = 'xz', axis, side = 'bottom', maxTilt = Math.PI, with: others = [] } = props;
  const { carry = false, gap = 0, grid = 0, snap = 0, guides = false, turnStep = 0 } = props;
  const on = readGroups('on', props.on);
  const backTo = readGroups('backTo', props.backTo);
  if (!Array.isArray(others)) refuse(named('with'), 'an array of body refs', others);
  return {
    mode: readChoice(named('mode'), mode, ['block', 'highlight', 'push', 'hop']),
    normal: new Vector3().copy(readPlane(named('plane'), plane)),
    axis: axis === undefined ? axis : new Vector3().copy(readDirection(named('axis'), axis)),
    on: axis === undefined ? on : undefined,
    side: readChoice(named('side'), side, ['bottom', 'back', 'top']),
    maxTilt: readNonNegative(named('maxTilt'), maxTilt),
    backTo: axis === undefined ? backTo : undefined,
    within: readBodyOrRef(named('within'), props.within),
    filter: readCallback('filter', props.filter),
    with: others.flatMap((other, i) => readBodyOrRef(named(`with[${i}]`), other) ?? []),
    carry: readBoolean(named('carry'), carry),
    gap: readNonNegative(named('gap'), gap),
    grid: readNonNegative(named('grid'), grid),
    snap: readNonNegative(named('snap'), snap),
    guides: readBoolean(named('guides'), guides),
    constrain: readCallback('constrain', props.constrain),
    turnStep: readNonNegative(named('turnStep'), turnStep),
  };
}
