'use client';
import type { ThreeEvent } from '@react-three/fiber';
import {
  createContext,
  use,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  type ReactElement,
  type ReactNode,
  type Ref,
} from 'react';
import type { Group } from 'three';
import { useAfterStep } from '../world-hooks.js';
import { BodyWatcherContext, useDriver } from '../world-context.js';
import { DragController } from '../../three/drag/drag-controller.js';
import { handleOf } from '../../three/drag/drag-handle.js';
import { REFUSED } from '../../three/drag/drag-marks.js';
import { readRules } from '../../three/drag/drag-rules.js';
import type { DraggableHandle, DragOptions, DragState } from '../../three/drag/drag-types.js';
import { KeyInput } from '../../three/drag/key-input.js';
import { PointerInput } from '../../three/drag/pointer-input.js';
import { DragMarks } from './drag-marks.js';
import { TurnRing } from './turn-ring.js';
import { useDragCanvas } from '../use-drag-canvas.js';
import { useEachFrame } from './use-each-frame.js';

/** The props of `<Draggable>`. */
export interface DraggableProps extends DragOptions {
  /** One body, of any type and shape. */
  children?: ReactNode;
  /** Starts and cancels gestures from outside. */
  ref?: Ref<DraggableHandle>;
}

const DragContext = createContext<DragController | null>(null);

/** Lets a mouse, a finger or the keyboard move and turn the body inside it, without passing through others. */
export function Draggable({ ref, ...props }: DraggableProps): ReactElement {
  const { children, disabled, ring = '#2f6fed' } = props;
  const { turnStep } = readRules(props);
  const driver = useDriver('<Draggable>');
  const canvas = useDragCanvas();
  const [controller, pointer, keys, handle] = useMemo(() => {
    const controller = new DragController(driver);
    const pointer = new PointerInput(controller, canvas);
    const keys = new KeyInput(controller, pointer.capture, canvas);
    return [controller, pointer, keys, handleOf(controller, pointer, keys)] as const;
  }, [driver, canvas]);
  const group = useRef<Group>(null);
  const focused = useEachFrame(driver, () => controller.focused);
  const isRefused = useEachFrame(driver, () => !!controller.refusal);
  const isGuided = useEachFrame(driver, () => !!controller.gesture?.rules.guides);

  useLayoutEffect(() => controller.update(props, group.current));
  useEffect(() => {
    const view = canvas.element?.ownerDocument?.defaultView;
    if (disabled || !view) return;
    const connection = new view.AbortController();
    pointer.capture.connect(view, connection.signal);
    keys.connect(connection.signal);
    return () => connection.abort();
  }, [canvas, disabled, keys, pointer]);
  useEffect(() => keys.setLabel(controller.label));
  useEffect(() => {
    if (controller.props.autoFocus) keys.focus();
  }, [controller, keys]);
  useEffect(() => controller.checkBodies());
  useAfterStep(() => controller.gesture?.party.hold());
  useImperativeHandle(ref, () => handle, [handle]);

  const handlers = !disabled && {
    ...pointer.capture.sceneHandlers,
    onPointerDown: (event: ThreeEvent<PointerEvent>) => pointer.drag(event) && keys.focus(),
  };
  return (
    <group ref={group} {...handlers}>
      <BodyWatcherContext value={controller.watch}>
        <DragContext value={controller}>{children}</DragContext>
      </BodyWatcherContext>
      {focused && ring !== false && (
        <TurnRing
          controller={controller}
          color={isRefused ? REFUSED : ring}
          onGrab={turnStep ? (event) => pointer.turn(event) : undefined}
        />
      )}
      {(isRefused || isGuided) && <DragMarks controller={controller} />}
    </group>
  );
}

/** The state of the `<Draggable>` above. The component renders again only when that changes. */
export function useDragState(): DragState {
  const controller = use(DragContext);
  if (!controller) throw new Error('useDragState must be inside <Draggable>.');
  return useEachFrame(controller.driver, controller.readState);
}
