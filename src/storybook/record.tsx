import { flushSync, useFrame, useThree } from '@react-three/fiber';
import { useImperativeHandle, useReducer, type Ref } from 'react';
import { useUntilUnmount } from '../react/use-until-unmount.js';
import { useDriver } from '../react/world-context.js';
import { Recording } from '../three/recording/recording.js';

/** Records the world around it. It goes before the scene, so that it has stopped when that unmounts. */
export function Record({ ref }: { ref: Ref<Recording> }): null {
  const driver = useDriver('<PhysicsStage>');
  const scene = useThree((state) => state.scene);
  const [, render] = useReducer((count: number) => count + 1, 0);
  const recording = useUntilUnmount(
    // React carries out the updates that are waiting along with an urgent one.
    () => new Recording(driver, () => flushSync(render)),
    (it) => it.start(scene),
  );
  useImperativeHandle(ref, () => recording, [recording]);
  useFrame(() => {
    recording.beginFrame();
    // A microtask runs when every callback has, and the render.
    queueMicrotask(() => recording.endFrame());
  }, -Infinity);
  return null;
}
