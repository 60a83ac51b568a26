'use client';
// Next.js allows no `export *` of values at a client boundary. Server code imports 'react-three-bodies/engine'.
export {
  applySave,
  boundsOf,
  box,
  capsule,
  compound,
  cone,
  connectionsOf,
  convexHull,
  createCharacter,
  createWorld,
  cylinder,
  decompose,
  distanceBetween,
  dropDown,
  findFreePosition,
  gapAlong,
  halfSpace,
  heightField,
  loadShape,
  loadWorld,
  overlapsIn,
  overlapsOf,
  resizeTo,
  saveShape,
  saveWorld,
  signedDistance,
  slideTo,
  snapToConnectors,
  snapToNearby,
  sphere,
  sweptShape,
  triangleMesh,
  turnTo,
} from './engine/index.js';
export { Clearance, Draggable, useClearance, useDragState, useOverlaps } from './react/configurator/index.js';
export {
  Body,
  Box,
  Capsule,
  Collider,
  Cone,
  ConvexHull,
  Cylinder,
  Debug,
  Grabbable,
  HeightField,
  InstancedBodies,
  Joint,
  Plane,
  RoundedBox,
  Sphere,
  useAfterStep,
  useBeforeStep,
  useBody,
  useCharacter,
  useContactFilter,
  useContacts,
  useWorld,
  World,
} from './react/index.js';
export { shapeFromGeometry, shapeFromObject } from './three/index.js';

export type * from './engine/index.js';
export type * from './react/configurator/index.js';
export type * from './react/index.js';
export type * from './three/index.js';
