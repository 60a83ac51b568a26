/** Compiles src to dist as tsc would, then makes what a user's minifier cannot: see docs/building.md. */
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import ts from 'typescript';
import { findCacheRivals } from './build/cache-rivals.mjs';
import { findInternalProperties } from './build/internal-properties.mjs';
import { shortNames } from './build/short-names.mjs';
import { shrink } from './build/shrink.mjs';

const ENTRIES = ['src/index.ts', 'src/engine/index.ts', 'src/storybook/index.ts'];

function failOn(diagnostics) {
  if (diagnostics.length === 0) return;
  const host = { getCanonicalFileName: String, getCurrentDirectory: process.cwd, getNewLine: () => '\n' };
  console.error(ts.formatDiagnostics(diagnostics, host));
  process.exit(1);
}

const { fileNames, options, errors } = ts.getParsedCommandLineOfConfigFile(
  resolve('src/tsconfig.json'),
  { sourceMap: true, inlineSources: true },
  { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (diagnostic) => failOn([diagnostic]) },
);
failOn(errors);
const program = ts.createProgram(fileNames, options);
const sources = fileNames.map((name) => program.getSourceFile(name));
failOn(sources.flatMap((source) => program.getSyntacticDiagnostics(source)));
failOn(sources.flatMap((source) => program.getSemanticDiagnostics(source)));

const entries = ENTRIES.map((name) => program.getSourceFile(resolve(name)));
const properties = findInternalProperties(program.getTypeChecker(), sources, entries);
properties.families.push(...findCacheRivals(program.getTypeChecker(), sources));
const after = [shrink(program.getTypeChecker(), properties.uses, shortNames(properties))];

rmSync(options.outDir, { recursive: true, force: true });
failOn(program.emit(undefined, undefined, undefined, false, { after }).diagnostics);
