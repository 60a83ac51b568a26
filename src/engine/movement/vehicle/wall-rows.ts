/** A wheel that presses on what it cannot stand on acts as a part of the chassis would: rigid, with the chassis's friction. */
import type { Simulation } from '../../world/simulation.js';
import { WALL_SLOP } from './find-ground.js';
import { type Forecast, Row } from './row.js';
import { gapBias } from './suspension.js';
import { frictionOn } from './tyre.js';
import type { Wheel } from './wheel.js';

export class WallRows {
  readonly push = new Row();
  readonly rubs = [new Row(), new Row()];
  private friction = 0;

  prepare(sim: Simulation, { wall, settings, motion }: Wheel, chassis: Forecast, other: Forecast): void {
    const { push, rubs } = this;
    push.direction.copy(wall.normal);
    rubs[1].direction.cross(wall.normal, rubs[0].direction.perpendicular(wall.normal));
    push.prepare(sim, chassis, other, wall.point);
    for (let i = 0; i < 2; i++) rubs[i].prepare(sim, chassis, other, wall.point);
    push.bias += gapBias(sim, WALL_SLOP * settings.radius - wall.depth);
    push.setImpulse(motion.wall);
    this.friction = frictionOn(sim, wall, sim.handles[chassis.id].settings.friction);
  }

  solve(): number {
    const { push, rubs } = this;
    const change = push.solvePushing(0, 0);
    // With one mass for both, the impulse settles exactly against the slide.
    const response = rubs[0].response + rubs[1].response;
    if (response === 0) return change;
    const first = rubs[0].impulse - rubs[0].speed() / response;
    const second = rubs[1].impulse - rubs[1].speed() / response;
    const size = Math.sqrt(first * first + second * second);
    const grip = this.friction * push.impulse;
    const share = size > grip ? grip / size : 1;
    return change + rubs[0].setImpulse(share * first) + rubs[1].setImpulse(share * second);
  }
}
