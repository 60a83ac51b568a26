import { readFinite, readVector } from '../../math/input.js';
import type { Vector } from '../../math/vec3.js';
import { CHARACTER_OPTIONS, CharacterState, type Footing } from '../../movement/character/character-state.js';
import type { CharacterOptions } from '../../movement/character/character-types.js';
import { CharacterController } from '../../movement/character/character.js';
import type { Shape } from '../../shapes/shape.js';
import type { Body } from '../../world/bodies/body.js';
import { limit } from '../../world/bodies/velocity.js';
import type { Simulation } from '../../world/simulation.js';
import { readItem } from '../fields.js';
import type { ShapeList } from '../shapes/shape-list.js';

export interface CharacterRecord {
  readonly kind: 'character';
  readonly options: CharacterOptions;
  /** The shape of its last step, if the body has been given another since. */
  readonly lastShape?: number;
  /** What `move` asked for. */
  readonly wish: Vector;
  /** Its velocity besides that: from the ground or a blow, and from a jump or a fall. */
  readonly drift: Vector;
  readonly rise: number;
}

export interface CharacterCache {
  readonly state: Omit<CharacterState, 'ground'> & { ground: Omit<Footing, 'body' | 'copy'> };
  /** Its ground's. */
  readonly row: number | null;
}

export function characterRecord(character: CharacterController, shapes: ShapeList): CharacterRecord {
  const { body, shape, settings, state } = character;
  const { wish, drift, carried, rise } = state;
  return {
    kind: 'character',
    options: settings.options,
    lastShape: shape === body.shape ? undefined : shapes.add(shape),
    wish: wish.export(),
    drift: { x: drift.x + carried.x, y: drift.y + carried.y, z: drift.z + carried.z },
    rise,
  };
}

export function applyCharacter(
  body: Body,
  record: CharacterRecord,
  shapes: readonly Shape[],
): CharacterController | undefined {
  // A component's character comes and goes with its hook, and follows that one's options.
  if (!body.view) {
    if (!(body.controller instanceof CharacterController)) body.controller?.remove();
    const character = (body.controller as CharacterController | null) ?? new CharacterController(body, {});
    character.set(Object.fromEntries(CHARACTER_OPTIONS.map((name) => [name, record.options[name]])));
  }
  const character = body.controller;
  if (!(character instanceof CharacterController)) return undefined;
  const { state } = character;
  character.restart();
  const { lastShape } = record;
  character.shape = lastShape === undefined ? body.shape : readItem('lastShape', lastShape, shapes);
  character.move(record.wish);
  // It finds its ground in the next step.
  state.isPlaced = false;
  body.getPosition(state.position);
  const { maxSpeed } = body.world.settings;
  limit(readVector('drift', record.drift, state.drift), maxSpeed);
  state.rise = Math.max(-maxSpeed, Math.min(readFinite('rise', record.rise), maxSpeed));
  return character;
}

export function characterCache(character: CharacterController): CharacterCache {
  const state = new CharacterState().copy(character.state);
  // As its next step would, since a body that is gone has no row.
  if (state.ground.body?.removed) state.leaveGround(0);
  const { body, ...ground } = state.ground;
  return { state: Object.assign({}, state, { ground }), row: body?.id ?? null };
}

export function applyCharacterCache(
  sim: Simulation,
  character: CharacterController,
  { state, row }: CharacterCache,
): void {
  character.state.copy(state as CharacterState).ground.body =
    row === null ? null : (sim.handles[row] ?? null);
}
