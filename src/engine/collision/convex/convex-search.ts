import type { Separation } from '../separation.js';
import { ConvexPair } from './convex-pair.js';
import { Epa } from './epa.js';
import { Gjk } from './gjk.js';

/** A pair of convex shapes with GJK and EPA over it. Each user has its own. */
export class ConvexSearch {
  readonly pair = new ConvexPair();
  readonly gjk = new Gjk(this.pair);
  readonly epa = new Epa(this.pair);

  /**
   * Runs `gjk`, which must have been started, and then EPA if the cores overlap. Returns false if the shapes are
   * beyond its reach. Otherwise `out` has how the cores stand, in A's frame.
   */
  separateCores(out: Separation): boolean {
    const { gjk } = this;
    const status = gjk.run();
    if (status === 'beyond') return false;
    if (status === 'apart') gjk.read(out);
    else this.epa.start(gjk.simplex).run().read(out);
    return true;
  }
}
