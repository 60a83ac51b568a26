import { Vec3 } from '../../math/vec3.js';
import type { BodyHandle } from '../../world/handles.js';
import { Touch } from './touch.js';
import type { WheelSettings } from './wheel-settings.js';

/** How fast a wheel that has left the ground is drawn coming out, for each hertz of its spring. */
const DROOP_RATE = 12;

/** The numbers that a wheel carries from step to step. */
export class WheelMotion {
  /** What is drawn, now and a step ago: how far it is pressed in, how far it has rolled, and the vehicle's `steer`. */
  compression = 0;
  lastCompression = 0;
  angle = 0;
  lastAngle = 0;
  steer = 0;
  lastSteer = 0;
  /** Its spin times its radius. */
  rimSpeed = 0;
  slip = 0;
  /** The most impulse that the tyre could give in the last step. */
  grip = 0;
  /** How far the tyre is stretched over the ground, along its way and across it. */
  stretchAlong = 0;
  stretchAcross = 0;
  /** The last step's impulses on the chassis, for the warm start. */
  spring = 0;
  stop = 0;
  along = 0;
  across = 0;
  wall = 0;
}

export class Wheel {
  motion = new WheelMotion();
  readonly ground = new Touch();
  /** What it presses on that it cannot stand on. */
  readonly wall = new Touch();

  // The rest is worked out anew before it is used.
  /** The mass that its spring carries. */
  share = 0;
  /** To the right, in world space. */
  readonly axle = new Vec3();

  constructor(public settings: WheelSettings) {}

  /** Moves what is drawn on by a step of `h` seconds. */
  advance(h: number): void {
    const { motion, ground } = this;
    const { radius, travel, frequency } = this.settings;
    motion.lastAngle = motion.angle % (2 * Math.PI);
    motion.angle = motion.lastAngle + (motion.rimSpeed * h) / radius;
    motion.lastCompression = motion.compression;
    // It has no mass to slow its way out, but would look wrong if it snapped there.
    const hanging = motion.compression / (1 + DROOP_RATE * frequency * h);
    motion.compression = Math.min(travel, ground.body && ground.depth >= 0 ? ground.depth : hanging);
  }

  letGo(chassis: BodyHandle): void {
    this.ground.moveTo(chassis, null);
    this.wall.moveTo(chassis, null);
  }
}
