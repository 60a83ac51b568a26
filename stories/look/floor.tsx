import { Plane, type BodyOptions } from 'react-three-bodies';
import { palette } from './palette.js';

/** Endless ground at y = 0 that shows only the shadows on it. `size` is how far those reach, in world units. */
export function Floor({
  size = 40,
  ...body
}: { size?: number } & Pick<BodyOptions, 'friction' | 'restitution'>) {
  return (
    <Plane infinite name="floor" args={[size, size]} rotation={[-Math.PI / 2, 0, 0]} receiveShadow {...body}>
      <shadowMaterial color={palette.ink} opacity={0.18} depthWrite={false} />
    </Plane>
  );
}
