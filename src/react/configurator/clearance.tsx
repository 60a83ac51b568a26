'use client';
import { useStore } from '@react-three/fiber';
import { useLayoutEffect, useRef, useState, type ReactElement, type RefObject } from 'react';
import type { Object3D } from 'three';
import type { RigidBody, SignedDistance, SlidePlane, VectorInput } from '../../engine/index.js';
import { readChoice, readNonNegative } from '../../engine/math/input.js';
import { useDriver } from '../world-context.js';
import type { BodyOrRef } from '../../three/body-or-ref.js';
import { ClearanceMarker } from '../../three/measure/clearance-marker.js';
import { UNITS, type LengthUnit } from '../../three/measure/length-units.js';
import { checkQuestion, watchClearance } from '../../three/measure/watch-clearance.js';

/** The props of `<Clearance>`. */
export interface ClearanceProps {
  /** The `bodyRef` of one body. Nothing is drawn while either body is missing. */
  a: RefObject<RigidBody | null>;
  /** The `bodyRef` of the other. Give this or `direction`. */
  b?: RefObject<RigidBody | null>;
  /** In place of `b`: measures to the first thing this way. It is in `a`'s own frame, so it turns as `a` does. */
  direction?: VectorInput;
  /** Measures between outlines on this plane of the world, as a floor plan does. Default: it measures in space. */
  plane?: SlidePlane | VectorInput;
  /** With `direction`: a convex body that fills the room, or its ref. A gap ends at its side. Default: none. */
  within?: BodyOrRef;
  /** Measures only to bodies in one of these collision groups. Default: to any. */
  collidesWith?: readonly string[];
  /** What the label is written in, whatever the world's units. Default: `'cm'`. */
  unit?: LengthUnit;
  /** The least distance allowed, in world units. Below it the line turns red and the label names it. Default: 0. */
  min?: number;
  /** A CSS colour for the line and label while `min` is kept. Default: `'#2b3040'`. */
  color?: string;
  /** The same while `min` is broken. Default: `'#d92d20'`. */
  brokenColor?: string;
  /** The CSS class of the label, which also has `data-clearance="kept"` or `"broken"`. Default: none. */
  className?: string;
}

/**
 * A labelled dimension line across the shortest gap between two bodies, or from one body to the first thing in a
 * direction. It follows them with no React render.
 */
export function Clearance(props: ClearanceProps): ReactElement {
  const { unit = 'cm', min = 0, color = '#2b3040', brokenColor = '#d92d20', className = '' } = props;
  checkQuestion(props);
  readChoice('<Clearance> unit', unit, [...UNITS.keys()]);
  readNonNegative('<Clearance> min', min);
  const driver = useDriver('<Clearance>');
  const { getState } = useStore();
  const anchor = useRef<Object3D>(null!);
  const marker = useRef<ClearanceMarker>(null!);
  const [measure] = useState(watchClearance);

  useLayoutEffect(() => {
    marker.current = new ClearanceMarker(anchor.current, driver.world.internals.unitsPerMeter, getState);
    return () => {
      marker.current.remove();
      driver.requestFrame();
    };
  }, [driver, getState]);

  useLayoutEffect(() => {
    // In a run, every unit would be labelled with two gaps of nothing.
    const isFlush = ({ distance }: SignedDistance): boolean =>
      Math.abs(distance) <= driver.world.internals.settings.touch;
    const shown = (gap: SignedDistance | null): SignedDistance | null =>
      gap && props.direction && min === 0 && isFlush(gap) ? null : gap;
    const draw = (): void =>
      marker.current.draw(shown(measure(props)), { unit, min, color, brokenColor, className });
    return driver.onFrame(() => driver.log.guard('<Clearance>', draw));
  });

  return <group ref={anchor} userData-collider={false} />;
}
