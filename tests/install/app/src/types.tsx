import { useRef } from 'react';
import { Box, type RigidBody } from 'react-three-bodies';
import { createWorld, sphere } from 'react-three-bodies/engine';
import { PhysicsStage } from 'react-three-bodies/storybook';

// @ts-expect-error A type that failed to resolve would be `any`, and allow this.
createWorld().createBody({ shape: sphere(1), mass: 'heavy' });

export function Story() {
  const body = useRef<RigidBody>(null);
  return (
    <PhysicsStage>
      <Box bodyRef={body} castShadow onCollisionEnter={({ other }) => other.object.name.length} />
      {/* @ts-expect-error As above. */}
      <Box type="static" />
    </PhysicsStage>
  );
}
