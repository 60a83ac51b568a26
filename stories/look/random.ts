// Seeded, so that a scene is the same on every load. The package does not export this helper: an app brings its own.
export { seededRandom } from '../../src/engine/math/random.js';
