import { build } from 'esbuild';

/** A module and all that it imports, as a production build for browsers would ship it. */
export async function bundle(source: string, external: string[] = []): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents: source, resolveDir: '.' },
    tsconfig: 'tsconfig.json',
    bundle: true,
    minify: true,
    format: 'esm',
    external,
    write: false,
    logLevel: 'error',
  });
  return outputFiles[0].text;
}
