import { useThree } from '@react-three/fiber';
import { useLayoutEffect, useMemo } from 'react';

/** An element with some text, over the canvas. drei's `<Html>` would log errors as a story unmounts. */
export function useCaption(className: string, text: string | number): HTMLElement {
  const canvas = useThree((state) => state.gl.domElement);
  const element = useMemo(() => Object.assign(document.createElement('div'), { className }), [className]);
  useLayoutEffect(() => {
    canvas.after(element);
    return () => element.remove();
  }, [canvas, element]);
  useLayoutEffect(() => element.replaceChildren(`${text}`), [element, text]);
  return element;
}
