export * from './engine/index.js';
export * from './react/configurator/index.js';
export * from './react/index.js';
export * from './three/index.js';
