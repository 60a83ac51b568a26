/** What React takes as a `ref`: an object with `current`, or a function that may return its own cleanup. */
export type RefTarget<T> =
  { current: T | null } | ((value: T | null) => void | (() => void)) | null | undefined;

/** Keeps a ref filled. Unlike `useImperativeHandle`, it stays filled while Suspense hides its component. */
export class RefSlot<T> {
  private ref: RefTarget<T> = null;
  private value: T | null = null;
  private cleanup: void | (() => void) = undefined;

  set(ref: RefTarget<T>, value: T | null): void {
    if (ref === this.ref && value === this.value) return;
    if (this.value) this.empty();
    this.ref = ref;
    this.value = value;
    if (!ref || !value) return;
    if (typeof ref === 'function') this.cleanup = ref(value);
    else ref.current = value;
  }

  private empty(): void {
    const { ref, cleanup } = this;
    this.cleanup = undefined;
    if (typeof cleanup === 'function') cleanup();
    else if (typeof ref === 'function') ref(null);
    // The ref may have passed to another component already.
    else if (ref?.current === this.value) ref.current = null;
  }
}
