import { Box, World } from 'react-three-bodies';
import * as engine from 'react-three-bodies/engine';
import { simulate } from '../src/every-kind.js';
import { WatchedExample } from '../src/watched-example.jsx';
import { Canvas } from './canvas.js';

/** A server component: it runs the engine itself, and names our components without a wrapper. */
export default function Page() {
  return (
    <main>
      <p>{simulate(engine).hash}</p>
      <WatchedExample />
      <Canvas>
        <World>
          <Box position={[0, 2, 0]} />
        </World>
      </Canvas>
    </main>
  );
}
