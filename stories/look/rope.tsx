import { useRef } from 'react';
import { Joint, type JointProps, type PhysicsJoint, type RigidBody } from 'react-three-bodies';
import { CylinderGeometry, Quaternion, Vector3, type Mesh } from 'three';

type Point = [number, number, number];

interface RopeProps extends Omit<JointProps, 'type' | 'ref'> {
  anchor?: Point;
  /** In the world's frame if there is no `b`. */
  anchorB?: Point;
  radius: number;
  color: string;
}

const UP = new Vector3(0, 1, 0);
const cord = new CylinderGeometry(1, 1, 1, 8).translate(0, 0.5, 0);
const [from, to, scale, turn] = [new Vector3(), new Vector3(), new Vector3(), new Quaternion()];

function place(out: Vector3, anchor: Point, body?: RigidBody): Vector3 {
  out.set(...anchor);
  return body ? body.object.localToWorld(out) : out;
}

/** A rope joint, drawn as a straight cord between its anchors until it breaks. */
export function Rope({ anchor = [0, 0, 0], anchorB = [0, 0, 0], radius, color, ...props }: RopeProps) {
  const joint = useRef<PhysicsJoint>(null);
  const mesh = useRef<Mesh>(null);
  // In `onBeforeRender`, because by then every pose of this frame has been written.
  const stretch = () => {
    const { matrixWorld } = mesh.current!;
    if (!joint.current || joint.current.removed) return matrixWorld.makeScale(0, 0, 0);
    place(to, anchorB, joint.current.b).sub(place(from, anchor, joint.current.a));
    scale.set(radius, to.length(), radius);
    matrixWorld.compose(from, turn.setFromUnitVectors(UP, to.normalize()), scale);
  };
  return (
    <>
      <Joint ref={joint} type="rope" anchor={anchor} anchorB={anchorB} {...props} />
      <mesh ref={mesh} geometry={cord} frustumCulled={false} onBeforeRender={stretch}>
        <meshStandardMaterial color={color} />
      </mesh>
    </>
  );
}
