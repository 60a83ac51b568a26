/** State in flat arrays, which a snapshot copies whole. */
export interface Store<State = unknown> {
  /** A copy as plain data, which can also be written to a file. */
  save(): State;
  /** Takes the state of itself or of another like it, and leaves that copy as it is. */
  load(state: State): void;
  /** Empties it and gives its memory back. */
  release(): void;
}

/** Growing copies everything, and for the solver starts a new WebAssembly instance, so it goes in long strides. */
export function capacityFor(rows: number): number {
  return 200 + rows + (rows >> 1);
}
