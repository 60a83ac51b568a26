/** Joints use no lanes, so WebAssembly calls the JavaScript build's on its own memory and is spared a copy. */
export declare function jointRowBytes(): i32;
export declare function layOutJoints(start: usize): usize;
export declare function linearizeJoints(start: usize, end: usize, isFirst: bool): void;
export declare function solveJoints(start: usize, end: usize, isPushing: bool): void;
