import type { DragRefusal, RigidBody } from 'react-three-bodies';

export const inTheWay = (bodies: readonly RigidBody[]): string =>
  `In the way: ${[...new Set(bodies.map(({ name }) => name))].join(', ')}.`;

const FAULTS = { move: 'can go no farther', turn: 'has no room to turn', drop: 'does not fit there' };

/** Words for the page. `<Draggable>` itself outlines what blocks it, and tells a screen reader. */
export const describeRefusal = (name: string, { action, blockedBy }: DragRefusal): string =>
  `${name} ${FAULTS[action]}.${blockedBy.length > 0 ? ` ${inTheWay(blockedBy)}` : ''}`;
