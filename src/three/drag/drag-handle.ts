import { refuse } from '../../engine/math/input.js';
import type { DragController } from './drag-controller.js';
import type { DraggableHandle } from './drag-types.js';
import type { KeyInput } from './key-input.js';
import type { PointerInput } from './pointer-input.js';

export function handleOf(controller: DragController, pointer: PointerInput, keys: KeyInput): DraggableHandle {
  let stopWaiting: (() => void) | undefined;
  return {
    /** An app calls this as the product mounts, when its model may still be loading, so it waits for a frame with a body. */
    start(given) {
      const event =
        given && 'nativeEvent' in Object(given)
          ? (given as { nativeEvent: PointerEvent }).nativeEvent
          : (given as PointerEvent | undefined);
      if (event !== undefined && typeof event?.pointerId !== 'number')
        refuse("<Draggable> start's argument", 'a pointer event', given);
      stopWaiting?.();
      stopWaiting = controller.driver.onFrame(() => {
        const isMounted = !!controller.group?.parent;
        if (isMounted && !controller.binding?.body) return;
        stopWaiting?.();
        stopWaiting = undefined;
        const { disabled, onCancel } = controller.props;
        const begin = (): unknown => (disabled ? onCancel?.() : pointer.bringIn(event) && keys.focus());
        if (isMounted) controller.driver.log.guard('<Draggable> start', begin);
      });
    },
    cancel() {
      if (stopWaiting) controller.props.onCancel?.();
      stopWaiting?.();
      stopWaiting = undefined;
      pointer.capture.end(false);
    },
    focus: () => keys.focus(),
  };
}
