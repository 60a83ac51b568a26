import { readFinite, readVector } from '../../math/input.js';
import type { Vector } from '../../math/vec3.js';
import {
  CHARACTER_OPTIONS,
  type CharacterState,
  type Footing,
} from '../../movement/character/character-state.js';
import type { CharacterOptions } from '../../movement/character/character-types.js';
import { CharacterController } from '../../movement/character/character.js';
import type { RigidBody } from '../../world/bodies/body-types.js';
import type { Body } from '../../world/bodies/body.js';
import type { Simulation } from '../../world/simulation.js';
import { readItem } from '../fields.js';

export interface CharacterRecord {
  /** Its place among the bodies. */
  readonly body: number;
  readonly options: CharacterOptions;
  /** What `move` asked for. */
  readonly wish: Vector;
  /** Its velocity besides that: from the ground or a blow, and from a jump or a fall. */
  readonly drift: Vector;
  readonly rise: number;
}

/** For the caches. The ground is named by its row, which they bring back too. */
export interface CharacterCache {
  readonly state: Omit<CharacterState, 'ground'> & { ground: Omit<Footing, 'body' | 'copy'> };
  readonly row: number | null;
}

function charactersOf(sim: Simulation): CharacterController[] {
  return sim.allControllers.list.filter((controller) => controller instanceof CharacterController);
}

export function characterRecords(sim: Simulation, places: ReadonlyMap<RigidBody, number>): CharacterRecord[] {
  return charactersOf(sim).map(({ body, settings, state: { wish, drift, carried, rise } }) => ({
    body: places.get(body)!,
    options: settings.options,
    wish: wish.export(),
    drift: { x: drift.x + carried.x, y: drift.y + carried.y, z: drift.z + carried.z },
    rise,
  }));
}

function applyCharacter(body: Body, record: CharacterRecord): CharacterController | undefined {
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
  character.shape = body.shape;
  character.move(record.wish);
  // It finds its ground in the next step.
  state.isPlaced = false;
  body.getPosition(state.position);
  readVector('drift', record.drift, state.drift);
  state.rise = readFinite('rise', record.rise);
  return character;
}

/** Makes the characters of the matched bodies those of the save. Returns the one for each record, if there is one. */
export function applyCharacters(
  sim: Simulation,
  records: readonly CharacterRecord[],
  bodies: readonly (Body | undefined)[],
): (CharacterController | undefined)[] {
  const characters = records.map((record) => {
    const body = readItem("A character's body", record.body, bodies);
    return body && applyCharacter(body, record);
  });
  const [matched, kept] = [new Set(bodies), new Set(characters)];
  for (const character of charactersOf(sim))
    if (matched.has(character.body) && !character.body.view && !kept.has(character)) character.remove();
  return characters;
}

export function characterCaches(sim: Simulation): CharacterCache[] {
  return charactersOf(sim).map(({ state }) => {
    const { body, ...ground } = state.ground;
    return { state: Object.assign({}, state, { ground }), row: body && !body.removed ? body.id : null };
  });
}

export function applyCharacterCaches(
  sim: Simulation,
  caches: readonly CharacterCache[],
  characters: readonly (CharacterController | undefined)[],
): void {
  caches.forEach(({ state, row }, i) => {
    const own = characters[i]?.state.copy(state as CharacterState);
    if (own) own.ground.body = row === null ? null : (sim.handles[row] ?? null);
  });
}
