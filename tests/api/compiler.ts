import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** A program with the project's settings. `texts` supplies the files that are not on disk. */
export function compile(paths: string[], texts = new Map<string, string>()): ts.Program {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  Object.assign(options, { types: ['node'], moduleDetection: ts.ModuleDetectionKind.Force });
  const host = ts.createCompilerHost(options, true);
  host.readFile = (path) => texts.get(path) ?? ts.sys.readFile(path);
  return ts.createProgram(paths, options, host);
}

/** The syntax and type errors of one file, with lines counted from 1. */
export function errorsIn(program: ts.Program, file: ts.SourceFile): string[] {
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((error) => {
    const { line } = file.getLineAndCharacterOfPosition(error.start ?? 0);
    return `${file.fileName}:${line + 1} ${ts.flattenDiagnosticMessageText(error.messageText, '\n')}`;
  });
}
