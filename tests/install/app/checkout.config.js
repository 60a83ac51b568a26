import { join } from 'node:path';

const checkout = join(import.meta.dirname, 'checkout');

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
  test: { include: ['checkout/tests/{react,three}/**/*.test.{ts,tsx}'], testTimeout: 120_000 },
};
