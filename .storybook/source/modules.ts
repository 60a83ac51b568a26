import { dirname, join, relative, resolve } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../root.js';

/** Where an app's `src/App.tsx` finds the files of the library that it does not export. */
export const PRIVATE_FILES = '../node_modules/react-three-bodies/dist/';

const OPTIONS: ts.CompilerOptions = {
  jsx: ts.JsxEmit.Preserve,
  module: ts.ModuleKind.Preserve,
  noLib: true,
  types: [],
};

/** The path that a relative import names, without regard to its extension. */
export const pathOf = (specifier: string, importer: string): string => resolve(dirname(importer), specifier);

/**
 * What an app imports in place of this import, or undefined if the file is to be copied. A private file of the library
 * is copied only if it stands alone, since the others would bring most of the engine with them.
 */
export function packageOf(specifier: string, importer: string): string | undefined {
  if (!specifier.startsWith('.')) return specifier;
  const inLibrary = relative(join(ROOT, 'src'), pathOf(specifier, importer)).replaceAll('\\', '/');
  if (inLibrary.startsWith('..')) return undefined;
  const { resolvedFileName } = ts.resolveModuleName(specifier, importer, OPTIONS, ts.sys).resolvedModule!;
  const { importedFiles } = ts.preProcessFile(ts.sys.readFile(resolvedFileName)!);
  return importedFiles.length > 0 ? PRIVATE_FILES + inLibrary : undefined;
}

/** A story's file and all that are copied with it, each after those that it imports. It reads no package. */
export function programOf(storyFile: string): ts.Program {
  const host = ts.createCompilerHost(OPTIONS, true);
  host.resolveModuleNameLiterals = (literals, importer) =>
    literals.map(({ text }) =>
      packageOf(text, importer)
        ? { resolvedModule: undefined }
        : ts.resolveModuleName(text, importer, OPTIONS, ts.sys),
    );
  return ts.createProgram([storyFile], OPTIONS, host);
}

/** The style sheets that a file imports. */
export function sheetsOf(file: ts.SourceFile): string[] {
  return ts
    .preProcessFile(file.text)
    .importedFiles.filter(({ fileName }) => fileName.endsWith('.css'))
    .map(({ fileName }) => pathOf(fileName, file.fileName));
}
