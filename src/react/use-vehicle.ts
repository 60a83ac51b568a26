'use client';
import type { Vehicle } from '../engine/index.js';
import { VehicleHandle } from '../three/bindings/vehicle-handle.js';
import type { BodyOrRef } from '../three/body-or-ref.js';
import { useUntilUnmount } from './use-until-unmount.js';
import { useDriver } from './world-context.js';

/**
 * The vehicle that a body's `<Wheel>`s make. The handle is the same in every render, and can be used before the body is
 * there and after it has been replaced.
 */
export function useVehicle(bodyRef: BodyOrRef | null): Vehicle {
  const driver = useDriver('useVehicle');
  return useUntilUnmount(
    () => new VehicleHandle(driver, bodyRef),
    (handle) => handle.update(bodyRef),
  );
}
