import type { ReactNode } from 'react';
import { Box, InstancedBodies, useAfterStep, useWorld, World } from 'react-three-bodies';
import { FLOOR } from '../layouts.js';
import { countStep, keyed, useCount, type KitProps, type Probe } from './kit.js';

function OurProbe({ probe }: { probe: Probe }): null {
  const world = useWorld();
  useCount(probe, () => world.stats.bodies);
  useAfterStep(countStep(probe));
  return null;
}

export function Kit({ layout, probe }: KitProps): ReactNode {
  return (
    <World>
      <Box type="fixed" args={FLOOR.size} position={FLOOR.position} />
      {layout.components.map((position, key) => (
        <Box key={key} position={position} canSleep={false}>
          <meshStandardMaterial />
        </Box>
      ))}
      {layout.instances.length > 0 && (
        <InstancedBodies instances={keyed(layout)} canSleep={layout.instancesSleep}>
          <boxGeometry />
          <meshStandardMaterial />
        </InstancedBodies>
      )}
      <OurProbe probe={probe} />
    </World>
  );
}
