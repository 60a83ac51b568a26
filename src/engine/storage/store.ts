/** Puts back the state that was saved. It can be called any number of times. */
export type Restore = () => void;

/** State in flat arrays, which a snapshot copies whole. */
export interface Store {
  save(): Restore;
  /** Empties it and gives its memory back. */
  release(): void;
}

/** Growing copies everything, and for the solver starts a new WebAssembly instance, so it goes in long strides. */
export function capacityFor(rows: number): number {
  return 200 + rows + (rows >> 1);
}
