import { LinearCast } from './collision/sweep/linear-cast.js';
import { nonconvexDistance, nonconvexWithin } from './collision/distance/nonconvex-distance.js';
import { collideNonconvex, collideSurface } from './collision/nonconvex-contact.js';
import { sweepPair } from './collision/sweep/nonconvex-impact.js';
import { castRayNonconvex } from './queries/nonconvex-ray.js';
import { halfSpaceBounds } from './shapes/bounds.js';
import { defineNonconvex } from './shapes/definition.js';
import { addNonconvexOutline } from './shapes/outline.js';

/** All that only compounds, meshes and half spaces need. The engine reaches it through their `algorithms`. */
export const NONCONVEX_ALGORITHMS = {
  collide: collideNonconvex,
  collideSurface,
  sweep: sweepPair,
  distance: nonconvexDistance,
  within: nonconvexWithin,
  cast: new LinearCast(),
  castRay: castRayNonconvex,
  halfSpaceBounds,
  define: defineNonconvex,
  addOutline: addNonconvexOutline,
};

export type NonconvexAlgorithms = typeof NONCONVEX_ALGORITHMS;
