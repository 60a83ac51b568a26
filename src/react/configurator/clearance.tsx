'use client';
import { useStore } from '@react-three/fiber';
import { useLayoutEffect, useRef, useState, type ReactElement, type RefObject } from 'react';
import type { Object3D } from 'three';
import type { RigidBody } from '../../engine/index.js';
import { readChoice, readNonNegative, refuse } from '../../engine/math/input.js';
import { useDriver } from '../world-context.js';
import { ClearanceMarker } from '../../three/measure/clearance-marker.js';
import { UNITS, type LengthUnit } from '../../three/measure/dimension-line.js';
import { watchDistance } from '../../three/measure/watch-measurement.js';

/** The props of `<Clearance>`. */
export interface ClearanceProps {
  /** The `bodyRef` of one body. Nothing is drawn while either body is missing. */
  a: RefObject<RigidBody | null>;
  /** The `bodyRef` of the other. */
  b: RefObject<RigidBody | null>;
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

const noRaycast = (): void => {};

/** A labelled dimension line across the shortest gap between two bodies. It follows them with no React render. */
export function Clearance(props: ClearanceProps): ReactElement {
  const { a, b, unit = 'cm', min = 0, color = '#2b3040', brokenColor = '#d92d20', className = '' } = props;
  for (const name of ['a', 'b'] as const) {
    if (!('current' in Object(props[name]))) refuse(`<Clearance> ${name}`, "a body's ref", props[name]);
  }
  readChoice('<Clearance> unit', unit, [...UNITS.keys()]);
  readNonNegative('<Clearance> min', min);
  const driver = useDriver('<Clearance>');
  const { getState } = useStore();
  const group = useRef<Object3D>(null!);
  const [measure] = useState(watchDistance);

  useLayoutEffect(() => {
    const look = { unit, min, color, brokenColor, className };
    const { unitsPerMeter } = driver.world.internals;
    const marker = new ClearanceMarker(look, unitsPerMeter, getState().gl.domElement?.parentElement);
    const draw = (): void => marker.draw(measure(a.current, b.current), group.current, getState());
    const stop = driver.onFrame(() => driver.log.guard('<Clearance>', draw));
    driver.requestFrame();
    return () => {
      stop();
      marker.remove();
    };
  }, [a, b, brokenColor, className, color, driver, getState, measure, min, unit]);

  return (
    <group ref={group} userData-collider={false}>
      {[0, 1, 2].map((i) => (
        <mesh key={i} matrixWorldAutoUpdate={false} renderOrder={1} raycast={noRaycast}>
          {i ? <sphereGeometry args={[1, 12, 8]} /> : <cylinderGeometry args={[1, 1, 1, 8]} />}
          <meshBasicMaterial transparent depthTest={false} depthWrite={false} toneMapped={false} />
        </mesh>
      ))}
    </group>
  );
}
