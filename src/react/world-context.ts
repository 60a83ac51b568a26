'use client';
import { createContext, useContext } from 'react';
import type { BodyWatcher } from '../three/bindings/body-binding.js';
import type { WorldDriver } from '../three/driver/world-driver.js';

export const DriverContext = createContext<WorldDriver | null>(null);

/** Lets a wrapper such as `<Draggable>` learn which bodies are below it. */
export const BodyWatcherContext = createContext<BodyWatcher | null>(null);

/** The driver of the nearest `<World>`. `who` names the caller if there is none. */
export function useDriver(who: string): WorldDriver {
  const driver = useContext(DriverContext);
  if (!driver) throw new Error(`${who} must be inside a <World>, which goes inside the <Canvas>.`);
  return driver;
}
