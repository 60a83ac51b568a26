/** The system's sizes, in millimetres. */
export const UPRIGHT = { width: 30, height: 1472, depth: 320 };
export const HOLES = { lowest: 96, pitch: 32, count: 43 };
/** The clear width between two uprights. */
export const BAY = 600;
export const BAYS = 4;
/** A shelf's thickness. */
export const BOARD = 22;
