export { characterOf, createCharacter } from './character.js';
export type * from './character-types.js';
