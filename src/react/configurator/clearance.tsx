'use client';
import { useStore, type RootState } from '@react-three/fiber';
import { useLayoutEffect, useRef, useState, type ReactElement, type RefObject } from 'react';
import type { Mesh, MeshBasicMaterial, Object3D } from 'three';
import type { RigidBody, SignedDistance } from '../../engine/index.js';
import { readChoice, readNonNegative, refuse } from '../../engine/math/input.js';
import { TOUCH } from '../../engine/collision/tolerances.js';
import { useDriver } from '../world-context.js';
import {
  formatLength,
  layOutLabel,
  layOutLine,
  UNITS,
  type LengthUnit,
} from '../../three/measure/dimension-line.js';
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

const LABEL_STYLE =
  'position:absolute;top:0;left:0;padding:1px 7px;border-radius:9px;color:#fff;font-size:12px;font-weight:700;line-height:16px;white-space:nowrap;pointer-events:none';

const noRaycast = (): void => {};

function mountLabel({ gl }: RootState): HTMLElement | undefined {
  const parent = gl.domElement?.parentElement;
  const label = parent?.appendChild(parent.ownerDocument.createElement('div'));
  label?.setAttribute('style', LABEL_STYLE);
  return label;
}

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
    const label = mountLabel(getState());
    const { unitsPerMeter } = driver.world.internals;
    const write = (length: number): string => formatLength(length / unitsPerMeter, unit);
    const draw = (gap: SignedDistance | null, line: Object3D): void => {
      line.visible = !!gap;
      if (label) label.hidden = !gap;
      if (!gap) return;
      const broken = gap.distance < min - TOUCH * unitsPerMeter;
      const paint = broken ? brokenColor : color;
      const root = getState();
      root.camera.updateMatrixWorld();
      for (const mesh of line.children as Mesh<never, MeshBasicMaterial>[]) mesh.material.color.set(paint);
      layOutLine(line.children, gap, root);
      if (!label) return;
      layOutLabel(label, gap, root);
      label.className = className;
      label.setAttribute('data-clearance', broken ? 'broken' : 'kept');
      label.style.background = paint;
      label.textContent = write(gap.distance) + (broken && min ? ` (min ${write(min)})` : '');
    };
    const stop = driver.onFrame(() =>
      driver.log.guard('<Clearance>', () => draw(measure(a.current, b.current), group.current)),
    );
    driver.requestFrame();
    return () => {
      stop();
      label?.remove();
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
