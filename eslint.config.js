import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

/** Imports point one way: a folder may import only from those in later rows. */
const LAYERS = [
  ['storybook'],
  ['react'],
  ['three'],
  ['engine/movement'],
  ['engine/queries'],
  ['engine/world'],
  ['engine/solver', 'engine/collision', 'engine/broadphase'],
  ['engine/shapes'],
  ['engine/storage'],
  ['engine/math'],
];

const NO_STORYBOOK = { regex: '^@?storybook', message: 'The library does not depend on Storybook.' };
const NO_REACT = { regex: '^(react|@react-three)', message: 'This layer knows no React.' };
const NO_PACKAGES = { regex: '^[^.]', message: 'The engine imports no packages.' };

function importRule(folder, row) {
  const above = LAYERS.slice(0, row + 1)
    .flat()
    .filter((other) => other !== folder)
    .map((other) => other.replace('engine/', ''));
  const inEngine = folder.startsWith('engine/');
  const patterns = [inEngine ? NO_PACKAGES : NO_STORYBOOK];
  if (folder === 'three') patterns.push(NO_REACT);
  const message = 'Imports point one way; see LAYERS in eslint.config.js.';
  if (above.length > 0) patterns.push({ regex: `^(\\.\\./)+(${above.join('|')})/`, message });
  if (inEngine) patterns.push({ regex: '^(\\.\\./)+create-world', message });
  return {
    files: [`src/${folder}/**/*.{ts,tsx}`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  globalIgnores(['dist', 'storybook-static', 'src/engine/solver/generated', 'tests/bench/build']),
  js.configs.recommended,
  typescript.configs.recommended,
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
  LAYERS.flatMap((folders, row) => folders.map((folder) => importRule(folder, row))),
);
