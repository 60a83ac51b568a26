import { useCaption } from './use-caption.js';

/** Says what can be done in a scene. It stays at the foot of the canvas, wherever the camera goes. */
export function Hint({ text }: { text: string }) {
  useCaption('hint', text);
  return null;
}
