/** What the solver asks of joints. `joints-imported.ts` stands in for this file in the WebAssembly build. */
export { jointRowBytes, layOutJoints, linearizeJoints } from './joint-prepare';
export { solveJoints } from './joint-solve';
