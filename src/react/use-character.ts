'use client';
import { type RefObject, useEffect } from 'react';
import type { Character, CharacterOptions, RigidBody } from '../engine/index.js';
import { CharacterBinding } from '../three/bindings/character-binding.js';
import { useUntilUnmount } from './use-until-unmount.js';
import { useDriver } from './world-context.js';

/**
 * Makes the kinematic body in a `bodyRef` walk. The handle is the same in every render, and can be used before the body
 * is there and after it has been replaced. Each option is applied when its value changes.
 */
export function useCharacter(
  bodyRef: RefObject<RigidBody | null>,
  options: CharacterOptions = {},
): Character {
  const driver = useDriver('useCharacter');
  const binding = useUntilUnmount(
    () => new CharacterBinding(driver),
    (character) => character.update(bodyRef, options),
  );
  // By now the bodies that come later in the tree exist too.
  useEffect(() => binding.connect());
  return binding;
}
