export type { SavedBytes } from './container.js';
export { loadShape, saveShape } from './save-shape.js';
export {
  applySave,
  loadWorld,
  saveWorld,
  type LoadOptions,
  type SaveMismatch,
  type SaveOptions,
} from './save-world.js';
