import { Corners, mixIds, type Corner } from '../../shapes/corners.js';
import type { Feature } from '../../shapes/feature.js';

/** Cuts a polygon or a segment down to what lies over a reference polygon, seen along z (Sutherland–Hodgman). */
export class Clipper {
  /**
   * A corner this near to a side counts as on it. Boxes stacked exactly in line so keep their own corners,
   * and ids, instead of flickering between those and crossings.
   */
  tolerance = 0;
  /** `tolerance` times the length of the side in hand. For speed, distances from it are not divided by that. */
  private band = 0;
  private front = new Corners();
  private back = new Corners();

  /** The answer is valid until the next call. With `arePoints`, the corners are loose and are only sifted. */
  clip(incident: Corners, reference: Feature, arePoints: boolean): Corners {
    let input = incident;
    for (let side = 0; side < reference.corners.count && input.count > 0; side++) {
      if (!this.measure(input, reference, side)) continue;
      const output = this.back;
      this.back = this.front;
      this.front = output;
      this.cut(input, reference.corners, side, arePoints, output);
      input = output;
    }
    return input;
  }

  /** Puts how far each corner is outside a side in its `separation`. Returns whether any must go. */
  private measure({ items, count }: Corners, { corners, normal }: Feature, side: number): boolean {
    const { x, y } = corners.items[side];
    const to = corners.items[side + 1 === corners.count ? 0 : side + 1];
    const alongX = to.x - x;
    const alongY = to.y - y;
    const outwards = normal.z > 0 ? 1 : -1;
    const band = (this.band = this.tolerance * Math.sqrt(alongX * alongX + alongY * alongY));
    let isCut = 0;
    for (let i = 0; i < count; i++) {
      const corner = items[i];
      const outside = ((corner.x - x) * alongY - (corner.y - y) * alongX) * outwards;
      corner.separation = outside;
      isCut |= +(outside > band);
    }
    return isCut === 1;
  }

  /** An edge that runs along a side of the reference is named `~side`. */
  private cut(
    { items, count }: Corners,
    reference: Corners,
    side: number,
    arePoints: boolean,
    out: Corners,
  ): void {
    const { band } = this;
    const isClosed = count > 2;
    out.count = 0;
    for (let i = 0; i < count; i++) {
      const from = items[i];
      const to = items[i + 1 === count ? 0 : i + 1];
      const isInside = from.separation <= band;
      if (isInside) out.add().copy(from);
      if (arePoints || isInside === to.separation <= band || (!isClosed && i > 0)) continue;
      if ((isInside ? from : to).separation < -band) cross(from, to, reference, side, out.add());
      if (isInside && isClosed) out.items[out.count - 1].edge = ~side;
    }
  }
}

function cross(from: Corner, to: Corner, { items, count }: Corners, side: number, out: Corner): void {
  const share = from.separation / (from.separation - to.separation);
  const { edge } = from;
  out.x = from.x + share * (to.x - from.x);
  out.y = from.y + share * (to.y - from.y);
  out.z = from.z + share * (to.z - from.z);
  out.edge = edge;
  // Two sides of the reference cross at its own corner.
  out.id =
    edge >= 0 ? mixIds(edge, items[side].edge) : items[~edge === side - 1 ? side : (side + 1) % count].id;
}
