import { OrbitControls } from '@react-three/drei';
import { useThree } from '@react-three/fiber';
import { useLayoutEffect, useMemo, type ReactElement } from 'react';
import { Object3D, type PerspectiveCamera } from 'three';
import { readPositive, readVector } from '../engine/math/input.js';
import { Vec3, type VectorInput } from '../engine/math/vec3.js';

/** Where a stage is seen from. Light, shadows and clipping planes follow its distance to the target. */
export interface StageCamera {
  /** In world units. Default: `[5, 4, 8]` metres. */
  position?: VectorInput;
  /** What it looks at and orbits, in world units. Default: `[0, 1, 0]` metres. */
  target?: VectorInput;
  /** The vertical field of view, in degrees. A canvas narrower than 4:3 widens it. Default: 35. */
  fov?: number;
}

interface StudioProps extends StageCamera {
  unitsPerMeter: number;
  lights: boolean;
  orbit: boolean;
  onOrbit(): void;
}

const NARROWEST_ASPECT = 4 / 3;

function aim(camera: PerspectiveCamera, from: Vec3, to: Vec3): void {
  camera.position.copy(from);
  camera.lookAt(to.x, to.y, to.z);
  const distance = camera.position.distanceTo(to);
  Object.assign(camera, { near: distance / 50, far: distance * 50 }).updateProjectionMatrix();
}

/** Keeps the sides of the scene in view beside Storybook's panels and on a phone. */
function frame(camera: PerspectiveCamera, fov: number, aspect: number): void {
  const height = Math.tan((fov * Math.PI) / 360) * Math.max(1, NARROWEST_ASPECT / aspect);
  camera.fov = (Math.atan(height) * 360) / Math.PI;
  camera.updateProjectionMatrix();
}

function Lights({ target, reach }: { target: Vec3; reach: number }): ReactElement {
  const focus = useMemo(() => new Object3D(), []);
  return (
    <group position={[target.x, target.y, target.z]}>
      <primitive object={focus} />
      <ambientLight intensity={1.45} />
      <directionalLight
        castShadow
        intensity={2}
        target={focus}
        position={[-1.3 * reach, 2 * reach, 0.6 * reach]}
        shadow-mapSize={[1024, 1024]}
        shadow-normalBias={reach / 250}
        shadow-radius={2}
      >
        <orthographicCamera attach="shadow-camera" args={[-reach, reach, reach, -reach, 0, 5 * reach]} />
      </directionalLight>
      <directionalLight intensity={0.8} target={focus} position={[reach / 3, reach / 4, reach]} />
    </group>
  );
}

/** A stage's camera, light and orbit controls. */
export function Studio({
  unitsPerMeter: meter,
  lights,
  orbit,
  onOrbit,
  ...camera
}: StudioProps): ReactElement {
  const { position = [5 * meter, 4 * meter, 8 * meter], target = [0, meter, 0] } = camera;
  const { x, y, z } = readVector('camera.position', position, new Vec3());
  const to = readVector('camera.target', target, new Vec3());
  const fov = readPositive('camera.fov', camera.fov ?? 35);
  const get = useThree((state) => state.get);
  const aspect = useThree(({ size }) => size.width / size.height || 1);

  // By value, so that a render with an equal camera does not undo the user's orbiting.
  useLayoutEffect(() => {
    aim(get().camera as PerspectiveCamera, new Vec3().set(x, y, z), new Vec3().set(to.x, to.y, to.z));
    get().invalidate();
  }, [get, x, y, z, to.x, to.y, to.z]);

  useLayoutEffect(() => {
    frame(get().camera as PerspectiveCamera, fov, aspect);
    get().invalidate();
  }, [get, fov, aspect]);

  return (
    <>
      {lights && <Lights target={to} reach={0.65 * Math.hypot(x - to.x, y - to.y, z - to.z)} />}
      {orbit && (
        <OrbitControls makeDefault enableDamping={false} target={[to.x, to.y, to.z]} onChange={onOrbit} />
      )}
    </>
  );
}
