'use client';
import { type Ref, useEffect } from 'react';
import type { JointBreakEvent, JointOptions, PhysicsJoint } from '../engine/index.js';
import { type BodySource, JointBinding } from '../three/bindings/joint-binding.js';
import { useUntilUnmount } from './use-until-unmount.js';
import { useDriver } from './world-context.js';

/** The props of `<Joint>`. A new `type`, `a` or `b` makes a new joint; the rest change it in place. */
export interface JointProps extends Omit<JointOptions, 'a' | 'b'> {
  /** A `bodyRef`, or a body. The joint waits until it is there. */
  a: BodySource;
  /** The other body. Without it, `a` is joined to the world. */
  b?: BodySource;
  /** It has broken. It stays so, whatever its props, until it is mounted anew or `atStep` goes back before the break. */
  onBreak?(event: JointBreakEvent): void;
  /** The `PhysicsJoint`, while both bodies are there. After a break it is the broken one, which is `removed`. */
  ref?: Ref<PhysicsJoint>;
}

/** Joins two bodies, or one to the world. It may come before or after them in the tree. */
export function Joint(props: JointProps): null {
  const driver = useDriver('<Joint>');
  const binding = useUntilUnmount(
    () => new JointBinding(driver),
    (joint) => joint.update(props),
  );
  // By now the bodies that come later in the tree exist too.
  useEffect(() => binding.connect());
  return null;
}
