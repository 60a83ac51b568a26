/** The prop `backTo`: turns a body's back to a wall that it comes near, and sets it flush. */
import { Vector3 } from 'three';
import type { QueryHit } from '../../../engine/index.js';
import type { DragRules } from '../drag-rules.js';
import { STAND_OFF } from './leap.js';
import type { Party } from './party.js';
import { isSameRotation, type Proposal, UNMOVED } from './proposal.js';
import { turnAbout } from './surfaces.js';

/** In metres. A wall draws a body whose back would be nearer than this, or than half its own depth. */
const REACH = 0.2;
/** Walls are looked for along this many rays. */
const RAYS = 16;
/** A surface whose cosine with the drag plane is above this is no wall. */
const UPRIGHT = 0.5;
/** A slanted wall that a corner touches is farther off, straight ahead, by up to this factor. */
const SLANT_ALLOWANCE = 2;

/** A wall's outward normal in the drag plane, and a point on it. */
interface Wall {
  readonly normal: Vector3;
  readonly point: Vector3;
}

export class Walls {
  /** From the body's middle to its back. */
  private readonly depth: number;

  constructor(
    private readonly party: Party,
    private readonly rules: DragRules,
  ) {
    this.depth = (party.bounds.max.z - party.bounds.min.z) / 2;
  }

  /** Backs a proposal on to the nearest wall in reach. In a corner it stays with the wall that it has its back to. */
  attract(
    proposal: Proposal,
    reach = Math.max(this.rules.snap, Math.min(REACH * this.party.unit, this.depth)),
  ): Proposal {
    const probe = this.probeFor(proposal);
    const back = new Vector3(0, 0, -1)
      .applyQuaternion(proposal.rotation)
      .projectOnPlane(proposal.normal)
      .normalize();
    const distanceTo = ({ normal, point }: Wall): number => probe.clone().sub(point).dot(normal);
    const farthest = this.depth + this.rules.gap + reach;
    const walls = Array.from({ length: RAYS }, (_, i) =>
      back.clone().applyAxisAngle(proposal.normal, (2 * Math.PI * i) / RAYS),
    )
      .flatMap((direction) => this.cast(probe, direction, 1.1 * farthest, proposal.normal) ?? [])
      .filter((wall) => distanceTo(wall) <= farthest)
      .sort((a, b) => distanceTo(a) - distanceTo(b));
    const wall = walls.find(({ normal }) => normal.dot(back) < UNMOVED - 1) ?? walls[0];
    return wall ? this.backOn(wall, proposal) : proposal;
  }

  /** Backs a proposal on to the wall that lies straight ahead: by default, one that the body has reached. */
  ahead(proposal: Proposal, direction: Vector3, reach = this.touchingReach(direction)): Proposal | undefined {
    const wall = this.cast(this.party.centreAt(proposal), direction, reach, proposal.normal);
    if (!wall) return;
    const position = wall.point.clone().sub(this.party.centreAt(proposal)).add(proposal.position);
    return this.backOn(wall, { ...proposal, position });
  }

  /** Whether its back is against a wall, or a skirting board in front of one, in this pose. */
  isFlush(proposal: Proposal): boolean {
    const back = new Vector3(0, 0, -1).applyQuaternion(proposal.rotation);
    const reach = this.depth + this.rules.gap + Math.min(STAND_OFF * this.party.unit, this.depth / 2);
    return !!this.cast(this.party.centreAt(proposal), back, reach, proposal.normal);
  }

  /** How far a wall that the body touches is from its middle. */
  private touchingReach(direction: Vector3): number {
    const { party } = this;
    return (SLANT_ALLOWANCE * party.widthAlong(direction)) / 2 + this.rules.gap + 10 * UNMOVED * party.unit;
  }

  /** The proposal's middle, brought back to this side of any wall that the pointer has gone through. */
  private probeFor(proposal: Proposal): Vector3 {
    const { party } = this;
    const to = party.centreAt(proposal);
    const from = party.centreAt(party);
    const way = to.clone().sub(from);
    const hit = proposal.isLeap ? null : this.hit(from, way, way.length());
    return hit ? to.copy(hit.point).addScaledVector(hit.normal as Vector3, this.depth / 2) : to;
  }

  private backOn(wall: Wall, proposal: Proposal): Proposal {
    const { party } = this;
    const front = new Vector3(0, 0, 1).applyQuaternion(proposal.rotation);
    const turned = turnAbout(proposal.normal, front, wall.normal).multiply(proposal.rotation).normalize();
    const rotation = isSameRotation(turned, proposal.rotation) ? proposal.rotation : turned;
    const centre = party.centreAt(proposal);
    centre.addScaledVector(
      wall.normal,
      this.depth + this.rules.gap - centre.clone().sub(wall.point).dot(wall.normal),
    );
    const position = centre.sub(party.centreAt({ position: new Vector3(), rotation }));
    return { ...proposal, position, rotation, wall: wall.normal };
  }

  private cast(origin: Vector3, direction: Vector3, reach: number, planeNormal: Vector3): Wall | undefined {
    const hit = this.hit(origin, direction, reach);
    if (!hit || Math.abs(planeNormal.dot(hit.normal)) > UPRIGHT) return;
    const normal = new Vector3().copy(hit.normal).projectOnPlane(planeNormal).normalize();
    return { normal, point: new Vector3().copy(hit.point) };
  }

  private hit(origin: Vector3, direction: Vector3, maxDistance: number): QueryHit | null {
    const { backTo, filter } = this.rules;
    return this.party.surfaceAlong(origin, direction, { collidesWith: backTo, maxDistance, filter });
  }
}
