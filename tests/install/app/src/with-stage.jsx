import { createRoot } from 'react-dom/client';
import { Body, Box } from 'react-three-bodies';
import { sphere } from 'react-three-bodies/engine';
import { PhysicsStage } from 'react-three-bodies/storybook';
import { WatchedExample } from './watched-example.jsx';

if ('process' in globalThis) throw new Error('This page is meant to have no `process`.');

// It uses all three entry points, and does what each development warning is about.
createRoot(document.getElementById('root')).render(
  <>
    <WatchedExample />
    <div style={{ height: 150 }}>
      <PhysicsStage>
        <Body shape={sphere(0.5)} position={[3, 1, 0]} />
        <group scale={[1, 2, 1]}>
          <Box position={[0, 2, 0]} rotation-z={0.5} restitution={1.1} ccd />
        </group>
      </PhysicsStage>
    </div>
  </>,
);
