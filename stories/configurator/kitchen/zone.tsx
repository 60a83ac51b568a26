import { useRef, type ReactElement } from 'react';
import { Body, useOverlaps, type RigidBody } from 'react-three-bodies';
import { DoubleSide } from 'three';
import { DRAWER_TRAVEL, hingesOf, type Part } from './bodies.js';
import { CATALOGUE } from './catalogue.js';
import { WALKWAY } from './layout.js';

/** A tap on a zone is a tap on the floor, which ends the selection. */
const passThrough = (): boolean => false;

/** The room that a door, a drawer or the cook needs. It turns red as soon as something stands in it, in mid-drag too. */
export function Zone({ part, isShown }: { part: Part; isShown: boolean }): ReactElement {
  const sensor = useRef<RigidBody>(null);
  const isBlocked = useOverlaps(sensor, { depth: false }).length > 0;
  const { item, zone } = part.userData!;
  const width = item!.width / 100;
  const hinges = hingesOf(width);
  const reach = zone === 'walkway' ? WALKWAY : DRAWER_TRAVEL;
  const paint = (
    <meshBasicMaterial
      color={isBlocked ? '#d92d20' : '#2aa79b'}
      opacity={zone === 'walkway' ? 0.16 : 0.3}
      transparent
      depthWrite={false}
      side={DoubleSide}
    />
  );
  return (
    <Body {...part} bodyRef={sensor}>
      <group
        position={[0, 0.004, CATALOGUE[item!.kind].depth / 2]}
        rotation-x={Math.PI / 2}
        visible={isBlocked || isShown}
        raycast={passThrough}
      >
        {zone === 'door' ? (
          hinges.map((side) => (
            <mesh key={side} position-x={side * (width / 2 - 0.03)} scale-x={-side}>
              <circleGeometry args={[width / hinges.length - 0.06, 16, 0, Math.PI / 2]} />
              {paint}
            </mesh>
          ))
        ) : (
          <mesh position-y={reach / 2}>
            <planeGeometry args={[width - 0.06, reach]} />
            {paint}
          </mesh>
        )}
      </group>
    </Body>
  );
}
