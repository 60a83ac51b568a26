/**
 * A wheel's spring, its damper and the stop at the end of its travel. With n the ground's normal and u the chassis's up,
 * the wheel is pressed in at the speed s = −J v / (n·u), and a force F in the strut needs F / (n·u) along n. For a
 * compression x, and k and c from the wheel's share of the mass,
 *
 *   F = k (x + s h / 2) + c s
 *
 * with s as it will be at the end of the step h. So any stiffness is stable, and the spring itself takes little energy.
 */
import { Vec3 } from '../../math/vec3.js';
import type { Simulation } from '../../world/simulation.js';
import { riseAhead } from './find-ground.js';
import { velocityAt } from './point-motion.js';
import { type Forecast, Row } from './row.js';
import type { Wheel } from './wheel.js';

/** Seconds in which the stop, or a wall, pushes out an overlap, at no more than `MAX_PUSH_SPEED` metres a second. */
const PUSH_TIME = 0.1;
const MAX_PUSH_SPEED = 1;
/** In radii. Where the ground's slope says that a wheel will rise by more in a step, a second cast checks that. */
const STEEP_RISE = 0.05;

const shift = new Vec3();
const vector = new Vec3();

/** The bias of a rigid row: it may close a gap within the step, and is eased out of an overlap. */
export function gapBias({ settings }: Simulation, gap: number): number {
  if (gap > 0) return gap / settings.timeStep;
  return Math.max(gap / (PUSH_TIME + settings.timeStep), -MAX_PUSH_SPEED * settings.unitsPerMeter);
}

export class Suspension {
  readonly spring = new Row();
  readonly stop = new Row();
  /** n·u. */
  upright = 1;
  private springBias = 0;
  private compliance = 0;
  private stopBias = 0;

  prepare(sim: Simulation, wheel: Wheel, chassis: Forecast, ground: Forecast, up: Vec3): void {
    const { spring, stop } = this;
    const { point, normal, depth } = wheel.ground;
    const { frequency, dampingRatio, travel } = wheel.settings;
    const h = sim.settings.timeStep;
    const upright = (this.upright = normal.dot(up));
    stop.direction.copy(spring.direction.copy(normal));
    spring.prepare(sim, chassis, ground, point);
    stop.prepare(sim, chassis, ground, point);
    spring.warmStart(wheel.motion.spring);
    stop.warmStart(wheel.motion.stop);

    const omega = 2 * Math.PI * frequency;
    const stiffness = wheel.share * omega * omega;
    const damping = 2 * wheel.share * dampingRatio * omega + (stiffness * h) / 2;
    const spared = this.spareKerb(sim, wheel, chassis.id, up);
    // A wheel that is still above the ground feels only the part of the step's way that is left once it lands.
    this.springBias = spared - upright * depth * (depth > 0 ? stiffness / damping : 1 / h);
    this.compliance = (upright * upright) / (h * damping);
    this.stopBias = spared + gapBias(sim, upright * (travel - depth));
  }

  solve(): number {
    const { spring, stop } = this;
    return (
      spring.solvePushing(this.springBias, this.compliance) +
      stop.solvePushing(this.stopBias, stop.other.response)
    );
  }

  /**
   * A kerb's edge is steep, but soon over. Taken for a ramp that lasts the whole step, it would throw a fast car into the
   * air. Returns the speed along the normal by which that overrates it.
   */
  private spareKerb(sim: Simulation, wheel: Wheel, chassis: number, up: Vec3): number {
    const { body, point, normal } = wheel.ground;
    const h = sim.settings.timeStep;
    velocityAt(sim, chassis, point, shift)
      .sub(velocityAt(sim, body!.id, point, vector))
      .scale(h);
    const rise = -shift.addScaled(up, -shift.dot(up)).dot(normal) / this.upright;
    if (rise < STEEP_RISE * wheel.settings.radius) return 0;
    return (Math.max(0, rise - riseAhead(sim, sim.handles[chassis], wheel, shift)) * this.upright) / h;
  }
}
