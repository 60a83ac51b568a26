/** The kitchen as body options, which suit `<Body>` in the page and `createBody` on a server alike. */
import {
  box,
  compound,
  convexHull,
  createWorld,
  cylinder,
  sweptShape,
  type Connector,
  type PhysicsWorld,
  type Shape,
} from 'react-three-bodies/engine';
import { CATALOGUE, nameOf, type Item } from './catalogue.js';
import { CEILING, DAYLIGHT, FAR_WALLS, FLOOR, NEAR_WALLS, WALKWAY, WINDOW, type Outline } from './layout.js';

/** What the rules need to know of a body. A zone is a sensor round space that must stay empty. */
export interface Tag {
  item?: Item;
  zone?: 'door' | 'drawer' | 'walkway' | 'window' | 'room';
}

export interface Part {
  type: 'fixed' | 'kinematic';
  name: string;
  shape: Shape;
  sensor?: boolean;
  collisionGroups?: string[];
  collidesWith?: string[];
  userData?: Tag;
}

const building = (name: string, outline: Outline, bottom: number, top: number): Part => ({
  type: 'fixed',
  name,
  shape: convexHull(outline.flatMap(([x, z]) => [x, bottom, z, x, top, z])),
});
const walls = (outlines: Record<string, Outline>, collisionGroups: string[]): Part[] =>
  Object.entries(outlines).map(([name, outline]) => ({
    ...building(name, outline, 0, CEILING),
    collisionGroups,
  }));

/** Contains everything. It is convex, so it is a wall that keeps things out of the L's corner. */
export const INSIDE: Part = {
  ...building('the room', FLOOR, 0, CEILING),
  sensor: true,
  collidesWith: [],
  userData: { zone: 'room' },
};

export const BUILDING: Part[] = [
  building('the floor', FLOOR, -0.2, 0),
  ...walls(FAR_WALLS, ['wall', 'rail']),
  ...walls(NEAR_WALLS, ['wall']),
];

export const WINDOW_ZONE: Part = {
  ...building('the window', DAYLIGHT, WINDOW.sill, WINDOW.top),
  sensor: true,
  collidesWith: ['unit'],
  userData: { zone: 'window' },
};

/** The sides that doors hang on: -1 is the left. A wide unit has two. */
export const hingesOf = (width: number): number[] => (width > 0.7 ? [-1, 1] : [-1]);

export const DRAWER_TRAVEL = 0.48;

/** A product's origin is the middle of its underside, and its front faces +Z. */
function makeShapes({ kind, width: centimetres }: Item): Record<'solid' | 'opening' | 'walkway', Shape> {
  const { height, depth, mount, opens } = CATALOGUE[kind];
  const width = centimetres / 100;
  const standing = (shape: Shape, x = 0, z = 0): Shape => compound([{ shape, position: [x, height / 2, z] }]);
  const front = (span: number, x = 0): Shape =>
    standing(box([span - 0.06, height - 0.06, 0.02]), x, depth / 2 + 0.01);
  const door = (span: number, side: number): Shape =>
    sweptShape(front(span, (side * (width - span)) / 2), {
      anchor: [side * (width / 2 - 0.03), 0, depth / 2],
      axis: [0, side, 0],
      angle: Math.PI / 2,
    });
  const doors = (): Shape =>
    compound(hingesOf(width).map((side, _, all) => ({ shape: door(width / all.length, side) })));
  // On a small foot, so that it stands only on what is under its middle.
  const onFoot = (): Shape =>
    compound([
      { shape: cylinder(0.01, 0.02), position: [0, 0.01, 0] },
      { shape: cylinder(width / 2, height - 0.02), position: [0, height / 2 + 0.01, 0] },
    ]);
  return {
    solid: mount === 'worktop' ? onFoot() : standing(box([width, height, depth])),
    opening: opens === 'door' ? doors() : sweptShape(front(width), { offset: [0, 0, DRAWER_TRAVEL] }),
    walkway: compound([
      { shape: box([width - 0.06, CEILING, WALKWAY]), position: [0, CEILING / 2, (depth + WALKWAY) / 2] },
    ]),
  };
}

/** Shapes are made once for each product and width, so that a render changes no collider. */
const shapes = new Map<string, ReturnType<typeof makeShapes>>();

/** An item's own body, then its zones. All have the item's pose. */
export function partsOf(item: Item): [solid: Part, ...zones: Part[]] {
  const { mount, opens, worktop } = CATALOGUE[item.kind];
  const key = `${item.kind} ${item.width}`;
  if (!shapes.has(key)) shapes.set(key, makeShapes(item));
  const { solid, opening, walkway } = shapes.get(key)!;
  const common = { type: 'kinematic' as const, name: nameOf(item) };
  const zone = (zone: Tag['zone'], shape: Shape, collidesWith: string[]): Part => ({
    ...common,
    shape,
    sensor: true,
    collidesWith,
    userData: { item, zone },
  });
  const collisionGroups = mount === 'worktop' ? ['loose'] : worktop ? ['unit', 'worktop'] : ['unit'];
  return [
    { ...common, shape: solid, collisionGroups, userData: { item } },
    ...(opens ? [zone(opens, opening, ['unit', 'wall', 'loose'])] : []),
    ...(mount === 'floor' ? [zone('walkway', walkway, ['unit', 'wall'])] : []),
  ];
}

/** Where a unit joins the next in a row: at its two lower back corners. */
export function sidesOf({ kind, width }: Item): Connector[] {
  const { depth, mount } = CATALOGUE[kind];
  return (mount === 'worktop' ? [] : [-1, 1]).map((side) => ({
    type: 'side',
    position: [(side * width) / 200, 0, -depth / 2],
    quaternion: [0, side, 0, 1],
  }));
}

/** A world to ask questions of. It is never stepped. */
export function worldOf(items: readonly Item[]): PhysicsWorld {
  const world = createWorld({ simd: false });
  for (const part of [INSIDE, WINDOW_ZONE, ...BUILDING]) world.createBody(part);
  for (const item of items) {
    const { position, quaternion } = item;
    for (const part of partsOf(item)) world.createBody({ ...part, position, quaternion });
  }
  return world;
}

export const tagOf = ({ userData }: { userData: unknown }): Tag => (userData as Tag | undefined) ?? {};
