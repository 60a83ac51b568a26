/**
 * Foresees the chassis's velocities without its wheels. Gravity and applied forces are known. What contacts and joints will
 * do, such as a load's weight or a trailer's pull, is taken to be what they have been doing.
 */
import { Vec3, type Vector } from '../../math/vec3.js';
import { SolverBody } from '../../solver/layout.js';
import { limit, loadVelocity } from '../../world/bodies/velocity.js';
import { BodyReal } from '../../world/fields.js';
import type { Simulation } from '../../world/simulation.js';
import { Forecast } from './row.js';

/** Seconds over which it learns. Any faster, and a chassis under a heavy load would overshoot. */
const LEARNING_TIME = 0.3;
/** In m/s². More than this in one step is a crash, which will not come again in the next. */
const MOST_SURPRISE = 10;

const VECTORS = ['linear', 'angular', 'pull', 'twist'] as const;

const linear = new Vec3();
const angular = new Vec3();

/** Between steps, it holds the velocities that the last one ended with. */
export class ChassisMotion extends Forecast {
  /** The accelerations that contacts and joints have been giving it. */
  private readonly pull = new Vec3();
  private readonly twist = new Vec3();

  /** What has been added to the chassis's velocity since the last step. */
  addedVelocity(sim: Simulation, out: Vec3): Vec3 {
    loadVelocity(sim, this.id, out, angular);
    return out.sub(this.linear);
  }

  foresee(sim: Simulation): void {
    const { bodies } = sim.solver;
    const at = this.id * SolverBody.Size;
    const h = sim.settings.timeStep;
    loadVelocity(sim, this.id, this.linear, this.angular);
    this.linear.addScaled(linear.load(bodies, at + SolverBody.Acceleration).add(this.pull), h);
    this.angular.addScaled(angular.load(bodies, at + SolverBody.AngularAcceleration).add(this.twist), h);
  }

  /** After the step, compares what was foreseen with what came about. */
  learn(sim: Simulation): void {
    const h = sim.settings.timeStep;
    const most = MOST_SURPRISE * sim.unitsPerMeter * h;
    const radius = sim.bodies.reals[this.id * BodyReal.Size + BodyReal.Radius];
    loadVelocity(sim, this.id, linear, angular);
    this.pull.addScaled(limit(linear.sub(this.linear), most), 1 / (LEARNING_TIME + h));
    this.twist.addScaled(limit(angular.sub(this.angular), most / radius), 1 / (LEARNING_TIME + h));
    loadVelocity(sim, this.id, this.linear, this.angular);
  }

  getState(): Vector[] {
    return VECTORS.map((name) => this[name].export());
  }

  setState(state: readonly Vector[]): void {
    VECTORS.forEach((name, i) => this[name].copy(state[i]));
  }
}
