/**
 * The prop `controls`. All bodies' elements lie side by side in the canvas, so Tab would go through the others, and select
 * each, before it reached the page's controls for the selected one. This makes those come next.
 */
const FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex]';

function stopsIn(controls: HTMLElement): HTMLElement[] {
  return [...controls.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (stop) => stop.tabIndex >= 0 && !stop.matches(':disabled') && stop.getClientRects().length > 0,
  );
}

export function leadToControls(
  element: HTMLElement,
  readControls: () => HTMLElement | null | undefined,
  signal: AbortSignal,
): void {
  /** Focus that came to the controls any other way leaves them as usual, or Tab would go round for ever. */
  let isVisiting = false;
  const onKey = (event: KeyboardEvent): void => {
    const controls = event.key === 'Tab' && !event.defaultPrevented && readControls();
    const stops = controls ? stopsIn(controls) : [];
    const [from] = event.composedPath();
    if (from === element && !event.shiftKey && stops.length > 0) {
      event.preventDefault();
      stops[0].focus();
      isVisiting = true;
    } else if (isVisiting && from === stops.at(event.shiftKey ? 0 : -1)) {
      // Forwards, the browser then goes on from the body to whatever follows it.
      if (event.shiftKey) event.preventDefault();
      element.focus({ preventScroll: true });
    }
  };
  const onFocus = (event: FocusEvent): void => {
    isVisiting &&= !!readControls()?.contains(event.composedPath()[0] as Node);
  };
  element.ownerDocument.addEventListener('keydown', onKey, { signal });
  element.ownerDocument.addEventListener('focusin', onFocus, { signal });
}
