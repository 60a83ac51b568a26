'use client';
import { useMemo } from 'react';
import type { Vehicle } from '../engine/index.js';
import { WheeledBody } from '../engine/movement/vehicle/vehicle.js';
import type { BodyHandle } from '../engine/world/handles.js';
import { type BodyOrRef, readBodyOrRef } from '../three/body-or-ref.js';

/** A ref to the vehicle that a body's `<Wheel>`s make. It is null until the body and a wheel have mounted. */
export function useVehicle(bodyRef: BodyOrRef | null): {
  /** The vehicle, as it is when this is read. */
  readonly current: Vehicle | null;
} {
  return useMemo(
    () => ({
      get current() {
        const controller = (readBodyOrRef('The bodyRef of useVehicle', bodyRef) as BodyHandle | undefined)
          ?.controller;
        return controller instanceof WheeledBody ? controller : null;
      },
    }),
    [bodyRef],
  );
}
