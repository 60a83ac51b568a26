import { useRef, type ReactElement } from 'react';
import { Body, box, compound, sweptShape, useOverlaps, type RigidBody } from 'react-three-bodies';
import { Label } from '../../look/label.js';
import { DOOR } from './furniture.js';

const { width, height, bottom, hinge } = DOOR;
const LEAF = compound([
  { shape: box([width, height, 0.02]), position: [width / 2, bottom + height / 2, 0.01] },
]);
const SWEEP = sweptShape(LEAF, { anchor: [0, 0, 0], axis: [0, 1, 0], angle: -Math.PI / 2 });

const noRaycast = (): void => {};

/** A sensor inside the cabinet's body: it is carried along, blocks nothing, and knows what stands in it. */
export function DoorSwing({ room }: { room: RigidBody }): ReactElement {
  const sensor = useRef<RigidBody>(null);
  const [obstacle] = useOverlaps(sensor, { within: room, depth: false });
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
      {obstacle && (
        <Label warning position={[width / 2, 1.75, 0]} text={`${obstacle.other.name} blocks the door`} />
      )}
    </Body>
  );
}
