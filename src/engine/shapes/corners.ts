/** A corner of a feature or a contact point, in the contact's frame: z runs along the normal from A to B. */
export class Corner {
  x = 0;
  y = 0;
  z = 0;
  separation = 0;
  /** Whether it takes the place of a contact point that bore a load. */
  wasLoaded = false;
  id = 0;
  /** Names the edge from here to the next corner. */
  edge = 0;

  copy(other: Corner): this {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    this.id = other.id;
    this.edge = other.edge;
    return this;
  }
}

/** A list that keeps its corners for reuse. */
export class Corners {
  /** The first `count` are in use. */
  readonly items = [new Corner()];
  count = 0;

  add(): Corner {
    if (this.count === this.items.length) this.items.push(new Corner());
    return this.items[this.count++];
  }
}

/** One name made from two. It fits 30 bits, which V8 keeps unboxed everywhere. */
export function mixIds(first: number, second: number): number {
  return (Math.imul(first + 1, 0x2c1b3c6d) + Math.imul(second + 1, 0x297a2d39) + (first >> 13)) & 0x3fffffff;
}
