import { useRef, type ReactElement } from 'react';
import { Body, convexHull, useOverlaps, type RigidBody } from 'react-three-bodies';
import { Label } from '../../look/label.js';
import { DOOR } from './furniture.js';

const { width, height, bottom, hinge } = DOOR;
const arc = Array.from({ length: 13 }, (_, i) => (i * Math.PI) / 24).map((a) => [
  width * Math.cos(a),
  width * Math.sin(a),
]);

/** The quarter cylinder that the door sweeps. */
const SWEEP = convexHull([[0, 0], ...arc].flatMap(([x, z]) => [x, bottom, z, x, bottom + height, z]));

const noRaycast = (): void => {};

/** A sensor inside the cabinet's body: it is carried along, blocks nothing, and knows what stands in it. */
export function DoorSwing(): ReactElement {
  const sensor = useRef<RigidBody>(null);
  const [obstacle] = useOverlaps(sensor);
  const color = obstacle ? '#d92d20' : '#2aa79b';
  return (
    <Body bodyRef={sensor} name="Door swing" type="kinematic" sensor shape={SWEEP} position={hinge}>
      <group position-y={0.008} rotation-x={-Math.PI / 2}>
        <mesh raycast={noRaycast}>
          <circleGeometry args={[width, 16, -Math.PI / 2, Math.PI / 2]} />
          <meshBasicMaterial color={color} opacity={0.22} transparent />
        </mesh>
        <mesh raycast={noRaycast}>
          <ringGeometry args={[width - 0.015, width, 16, 1, -Math.PI / 2, Math.PI / 2]} />
          <meshBasicMaterial color={color} />
        </mesh>
      </group>
      {obstacle && <Label position={[width / 2, 1.75, 0]} text={`${obstacle.other.name} blocks the door`} />}
    </Body>
  );
}
