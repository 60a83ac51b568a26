import js from '@eslint/js';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import { importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

/** Imports point one way: a folder or file in `src` may import only from those in later rows. */
const LAYERS = [
  ['storybook'],
  ['react'],
  ['three/index.ts'],
  ['three/drag', 'three/overlay', 'three/recording'],
  ['three/bindings', 'three/measure'],
  ['three/driver', 'three/fit'],
  ['three/same-value.ts', 'three/transforms.ts'],
  ['engine/index.ts'],
  ['engine/saves', 'engine/describe-scene.ts'],
  ['engine/create-world.ts'],
  ['engine/physics-world.ts'],
  ['engine/movement'],
  ['engine/queries'],
  ['engine/world'],
  ['engine/solver', 'engine/collision', 'engine/broadphase'],
  ['engine/shapes'],
  ['engine/storage'],
  ['engine/math'],
];

const zones = LAYERS.slice(1).flatMap((row, i) =>
  row.map((layer) => ({
    target: `src/${layer}`,
    from: [...LAYERS.slice(0, i + 1).flat(), ...row.filter((other) => other !== layer)].map(
      (it) => `src/${it}`,
    ),
    message: 'Imports point one way; see LAYERS in eslint.config.js.',
  })),
);

function forbidPackages(folder, regex, message) {
  return {
    files: [`${folder}/**/*.{ts,tsx}`],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
  };
}

export default defineConfig(
  globalIgnores(['dist', 'storybook-static', 'src/engine/*/generated', 'tests/bench/build']),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx', '.js', '.mjs'],
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      '@typescript-eslint/no-import-type-side-effects': 'error',
      'import-x/no-cycle': ['error', { includeTypes: true, ignoreExternal: true }],
      'import-x/no-duplicates': ['error', { 'prefer-inline': true }],
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }],
      'no-restricted-syntax': [
        'error',
        { selector: 'TSImportType', message: 'Use `import type`, which the check for cycles can see.' },
      ],
    },
  },
  { files: ['**/*.{js,mjs}'], rules: { 'no-undef': 'off' } },
  {
    files: ['{src/react,src/storybook,stories}/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  {
    files: ['src/**/*.{ts,tsx}'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['src/engine/**/*.ts'], rules: { 'no-restricted-globals': ['error', 'window', 'document'] } },
  forbidPackages('src', '^@?storybook', 'The library does not depend on Storybook.'),
  forbidPackages('src/three', '^(react|@react-three|@?storybook)', 'This layer knows no React.'),
  forbidPackages('src/engine', '^[^.]', 'The engine imports no packages.'),
);
