/** What counts as packed, padded and on the bench, in millimetres. */
import { useEffect, type RefObject } from 'react';
import { useClearance, type DragPose, type RigidBody } from 'react-three-bodies';
import { BENCH } from './bench.js';
import { CARTON } from './goods.js';

/** A gap may fall this far short, as it may before `<Clearance>` turns red. */
const TOLERANCE = 0.1;

const isOver = (area: { width: number; depth: number }, { position: [x, , z] }: DragPose): boolean =>
  Math.abs(x) < area.width / 2 && Math.abs(z) < area.depth / 2;

/** A drop across the carton's side is refused, so whatever has its middle inside is wholly inside. */
export const isPacked = (pose: DragPose): boolean => isOver(CARTON, pose);

/** A good may overhang, but would fall with its middle past the edge. */
export const isOnBench = (pose: DragPose): boolean => isOver(BENCH, pose);

interface JarWatchProps {
  a: RefObject<RigidBody | null>;
  b: RefObject<RigidBody | null>;
  padding: number;
  onChange: (arePadded: boolean) => void;
}

/** Tells the page outside the canvas whether the jars are far enough apart. */
export function JarWatch({ a, b, padding, onChange }: JarWatchProps): null {
  const gap = useClearance(a, b);
  const arePadded = !!gap && gap.distance >= padding - TOLERANCE;
  useEffect(() => onChange(arePadded), [arePadded, onChange]);
  return null;
}
