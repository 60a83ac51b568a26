import { Quat, type Rotation } from '../../math/quat.js';
import { Vec3, type Vector } from '../../math/vec3.js';
import type { BodyHandle } from '../../world/handles.js';
import { steerAxle } from './layout.js';
import type { VehicleWheel, WheelGround } from './vehicle-types.js';
import type { Wheel } from './wheel.js';

const center = new Vec3();
const vector = new Vec3();
const rotation = new Quat();
const turn = new Quat();

/** What callers see of a wheel. It reads the chassis's pose each time, so it is right after a teleport too. */
export class WheelView implements VehicleWheel {
  constructor(
    private readonly chassis: BodyHandle,
    private readonly wheels: readonly Wheel[],
    private readonly wheel: Wheel,
  ) {}

  get position(): Vector {
    this.readLocalPose(1, center, rotation);
    return this.chassis.getQuaternion(turn).rotate(center).add(this.chassis.getPosition(vector)).export();
  }

  get quaternion(): Rotation {
    this.readLocalPose(1, center, rotation);
    return rotation.product(this.chassis.getQuaternion(turn), rotation).export();
  }

  get spin(): number {
    return this.chassis.sleeping ? 0 : this.wheel.motion.rimSpeed / this.wheel.settings.radius;
  }

  get slip(): number {
    return this.chassis.sleeping ? 0 : this.wheel.motion.slip;
  }

  get ground(): WheelGround | null {
    const { body, point, normal, depth } = this.wheel.ground;
    return body && depth >= 0 ? { body, point: point.export(), normal: normal.export() } : null;
  }

  /** Its pose in the chassis's frame, `alpha` of the way through the last step. */
  readLocalPose(alpha: number, position: Vec3, quaternion: Quat): void {
    const { motion, settings } = this.wheel;
    const back = this.chassis.sleeping ? 0 : 1 - alpha;
    position.copy(settings.position).y +=
      motion.compression + back * (motion.lastCompression - motion.compression);
    const { x, z } = steerAxle(
      this.wheels,
      this.wheel,
      motion.steer + back * (motion.lastSteer - motion.steer),
      vector,
    );
    // The turn about Y that takes X to the axle.
    quaternion.set(0, x === -1 ? 1 : -z, 0, 1 + x).normalize();
    turn.setRotationVector(vector.set(-motion.angle - back * (motion.lastAngle - motion.angle), 0, 0));
    quaternion.product(quaternion, turn);
  }
}
