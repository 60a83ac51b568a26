'use client';
import { _roots, addAfterEffect } from '@react-three/fiber';
import { useEffect } from 'react';
import * as library from 'react-three-bodies';
import { simulate } from './every-kind.js';
import * as example from './example';

const [Example] = Object.values({ ...example });
const firstHeights = new Map();
const fallen = new Set();

/** Notes when every canvas on the page has drawn a mesh half a unit below where it first drew it. */
function watchFrame() {
  for (const [canvas, root] of _roots) {
    const { scene, gl } = root.store.getState();
    if (!gl?.info.render.triangles) continue;
    scene.traverse((object) => {
      const height = object.matrixWorld.elements[13];
      if (!firstHeights.has(object)) firstHeights.set(object, height);
      if (object.isMesh && height < firstHeights.get(object) - 0.5) fallen.add(canvas);
    });
  }
  globalThis.haveAllFallen = fallen.size === document.querySelectorAll('canvas').length;
}

/** The README's example, leaving in globals what the test wants to know. */
export function WatchedExample() {
  useEffect(() => {
    globalThis.outcome = simulate(library);
    return addAfterEffect(watchFrame);
  }, []);
  return <Example />;
}
