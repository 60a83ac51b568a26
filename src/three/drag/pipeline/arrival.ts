/** Finds a place for a body that is added with no pointer to follow. */
import { Vector3 } from 'three';
import type { RigidBody } from '../../../engine/index.js';
import type { DragRules } from '../drag-rules.js';
import { levelsAt } from './detours.js';
import type { Party } from './party.js';
import { type Proposal, riseOf } from './proposal.js';
import type { Resolver } from './resolver.js';
import { Surfaces } from './surfaces.js';
import { Walls } from './walls.js';

/** In the body's radii: how far it may be moved from a place that is tried. */
const REACH = 40;
/** Other walls are looked for along this many rays. */
const RAYS = 24;

export class Arrival {
  /** What was in the way at the first place tried. */
  blockedBy: RigidBody[] = [];
  private readonly surfaces: Surfaces;
  private readonly walls: Walls;

  constructor(
    private readonly party: Party,
    private readonly rules: DragRules,
    private readonly resolver: Resolver,
    private readonly constrain: (proposal: Proposal) => Proposal | undefined,
  ) {
    this.surfaces = new Surfaces(party, rules);
    this.walls = new Walls(party, rules);
  }

  /**
   * Says whether it found one. A free connector is best. Then come places that are clear of sensors too, and among
   * those the ones along a wall.
   */
  run(start: Proposal): boolean {
    const { party, rules } = this;
    if (rules.snap && this.resolver.connect(REACH * party.radius)) return true;
    const isHung = !!rules.on && rules.side === 'back';
    const onSurfaces = rules.on ? this.onSurfaces(start) : [start];
    const onWalls =
      isHung || rules.backTo ? this.onWalls(isHung ? start : (onSurfaces[0] ?? start), isHung) : [];
    return [true, false].some(
      (sensors) =>
        onWalls.some((proposal) => this.tryNear(proposal, sensors, true)) ||
        onSurfaces.some((proposal) => this.tryNear(proposal, sensors, false)),
    );
  }

  /** Above and below the start, then over the middle of each other surface. */
  private onSurfaces(start: Proposal): Proposal[] {
    const { party, surfaces } = this;
    const rise = (pose: Proposal): number => Math.abs(riseOf(pose, start, start.normal));
    // The level that it was mounted at is the one that the app means.
    return [new Vector3(), ...surfaces.shiftsToMiddles(start)]
      .flatMap((shift) => levelsAt(party, surfaces, start, shift))
      .sort((a, b) => Math.round((rise(a) - rise(b)) / party.radius));
  }

  /** All round the start, nearest first. */
  private onWalls(start: Proposal, isHung: boolean): Proposal[] {
    const { party } = this;
    const back = new Vector3(0, 0, -1).applyQuaternion(start.rotation);
    const found = Array.from({ length: RAYS }, (_, i) => {
      const direction = back
        .clone()
        .applyAxisAngle(isHung ? party.up : start.normal, (2 * Math.PI * i) / RAYS);
      if (!isHung) return this.walls.ahead(start, direction, Infinity) ?? [];
      const [first] = this.surfaces.along(party.centreAt(start), direction);
      return first ?? [];
    });
    return found
      .flat()
      .sort((a, b) => a.position.distanceTo(start.position) - b.position.distanceTo(start.position));
  }

  private tryNear(given: Proposal, sensors: boolean, isOnWall: boolean): boolean {
    const { party, rules } = this;
    const proposal = this.constrain(rules.on ? this.surfaces.keepInside(given) : given);
    if (!proposal) return false;
    const isGood = (): boolean => {
      const here = { ...proposal, ...party.save() };
      const allowed = this.constrain(here);
      const isHeldUp = !rules.on || !!this.surfaces.supportAt(here);
      return isHeldUp && (!proposal.wall || this.walls.isFlush(here)) && !!allowed && party.isAt(allowed);
    };
    const axis = isOnWall ? new Vector3(1, 0, 0).applyQuaternion(proposal.rotation) : rules.axis;
    const options = { sensors, axis, plane: axis ? undefined : proposal.normal };
    const { isPlaced, inTheWay } = this.resolver.leap(proposal, REACH * party.radius, isGood, options);
    if (this.blockedBy.length === 0 && !sensors) this.blockedBy = inTheWay;
    return isPlaced;
  }
}
