/** What the furniture and the goods are made from. */
import type { ThreeElements } from '@react-three/fiber';
import { createContext, use, useEffect, useMemo, type ReactElement, type ReactNode } from 'react';
import { useDragState } from 'react-three-bodies';
import { BoxGeometry, Color } from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';

export type Triple = [number, number, number];

type PartProps = ThreeElements['mesh'] & { color: string };

const RED = new Color('#f02d1d');
const Look = createContext({ held: false, wrong: false });

function Paint({ color }: { color: string }): ReactElement {
  const { held, wrong } = use(Look);
  return (
    <meshLambertMaterial
      color={new Color(color).lerp(RED, wrong ? 0.85 : 0)}
      emissive={held ? '#2a2a2a' : '#000000'}
    />
  );
}

/** Inside a `<Draggable>`: lights its parts while they are held, and reddens them while they overlap something. */
export function Feedback({ children }: { children: ReactNode }): ReactElement {
  const { dragging, overlaps } = useDragState();
  return <Look value={{ held: dragging, wrong: overlaps.length > 0 }}>{children}</Look>;
}

/** A box, with its edges rounded by `round`. */
export function Block({
  size,
  round = 0,
  color,
  ...mesh
}: PartProps & { size: Triple; round?: number }): ReactElement {
  const [x, y, z] = size;
  const geometry = useMemo(
    () => (round ? new RoundedBoxGeometry(x, y, z, 2, round) : new BoxGeometry(x, y, z)),
    [x, y, z, round],
  );
  useEffect(() => () => geometry.dispose(), [geometry]);
  return (
    <mesh geometry={geometry} castShadow receiveShadow {...mesh}>
      <Paint color={color} />
    </mesh>
  );
}

/** An upright cylinder: `size` is its top radius, bottom radius and height. */
export function Post({ size, color, ...mesh }: PartProps & { size: Triple }): ReactElement {
  return (
    <mesh castShadow {...mesh}>
      <cylinderGeometry args={[...size, 28]} />
      <Paint color={color} />
    </mesh>
  );
}
