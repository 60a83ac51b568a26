import type { DragCanvas } from './drag-canvas.js';

interface Loan {
  readonly borrower: object;
  readonly shown: string;
  /** The app's own cursor. */
  readonly own: string;
}

const loans = new WeakMap<HTMLElement, Loan>();

/** Shows a cursor over a canvas, until `borrower` returns it or another shows its own. */
export function showCursor(canvas: DragCanvas, borrower: object, shown: 'grab' | 'grabbing'): void {
  // A cursor on the canvas would hide one that is only on the element round it.
  for (const element of [canvas.eventSource, canvas.element]) {
    const loan = loans.get(element);
    const { cursor } = element.style;
    loans.set(element, { borrower, shown, own: cursor === loan?.shown ? loan.own : cursor });
    element.style.cursor = shown;
  }
}

/** Puts the app's cursor back, unless the app has set another since. */
export function returnCursor(canvas: DragCanvas, borrower: object): void {
  for (const element of [canvas.eventSource, canvas.element]) {
    const loan = loans.get(element);
    if (loan?.borrower !== borrower) continue;
    loans.delete(element);
    if (element.style.cursor === loan.shown) element.style.cursor = loan.own;
  }
}
