'use client';
// Next.js allows no `export *` of values at a client boundary. Server code imports 'react-three-bodies/engine'.
export {
  box,
  capsule,
  compound,
  cone,
  convexHull,
  createWorld,
  cylinder,
  decompose,
  distanceBetween,
  dropDown,
  findFreePosition,
  halfSpace,
  overlapsOf,
  signedDistance,
  slideTo,
  snapToNearby,
  sphere,
  triangleMesh,
  turnTo,
} from './engine/index.js';
export { Clearance, Draggable, useClearance, useDragState, useOverlaps } from './react/configurator/index.js';
export {
  Body,
  Box,
  Capsule,
  Cone,
  ConvexHull,
  Cylinder,
  Debug,
  Grabbable,
  InstancedBodies,
  Joint,
  Plane,
  Sphere,
  useAfterStep,
  useBeforeStep,
  useBody,
  useContacts,
  useWorld,
  World,
} from './react/index.js';
export { shapeFromGeometry, shapeFromObject } from './three/index.js';

export type * from './engine/index.js';
export type * from './react/configurator/index.js';
export type * from './react/index.js';
export type * from './three/index.js';
