/** Puts back the state that was saved. It can be called any number of times. */
export type Restore = () => void;

/** State in flat arrays, which a snapshot copies whole. */
export interface Store {
  save(): Restore;
  /** Empties it and gives its memory back. */
  release(): void;
}
