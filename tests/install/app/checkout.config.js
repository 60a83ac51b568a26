import { join } from 'node:path';

const checkout = join(import.meta.dirname, 'checkout');

// Runs a copy of the library's own tests against this app's versions of the peers.
export default {
  resolve: {
    alias: {
      'react-three-bodies/engine': join(checkout, 'src/engine/index.ts'),
      'react-three-bodies': join(checkout, 'src/index.ts'),
    },
  },
  test: { include: ['checkout/tests/{react,three}/**/*.test.{ts,tsx}'], testTimeout: 120_000 },
};
