import { join } from 'node:path';

const checkout = join(import.meta.dirname, 'checkout');

/** Tests of what the oldest peers do not have: React's `<Activity>`, and three's `pivot` and `deleteInstance`. */
const TOO_NEW = ['<Activity>', 'a pivot ', 'reads the shown instances of a BatchedMesh'];

// Runs a copy of the library's own tests against this app's versions of the peers.
export default {
  resolve: {
    alias: [
      // Under Node, fiber requires three. This makes ours the same copy, as it is in a bundle.
      { find: /^three$/, replacement: join(import.meta.dirname, 'node_modules/three/build/three.cjs') },
      { find: 'react-three-bodies/engine', replacement: join(checkout, 'src/engine/index.ts') },
      { find: 'react-three-bodies', replacement: join(checkout, 'src/index.ts') },
    ],
  },
  test: {
    include: ['checkout/tests/{react,three}/**/*.test.{ts,tsx}'],
    testNamePattern: `^(?!.*(${TOO_NEW.join('|')}))`,
    testTimeout: 120_000,
  },
};
