/** Builds the solver kernel twice from one source: four-lane WebAssembly, and one-lane JavaScript. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const script = fileURLToPath(import.meta.url);
const solver = resolve(script, '../../src/engine/solver');
const kernel = join(solver, 'kernel');
const generated = join(solver, 'generated');

// The Binaryen that AssemblyScript brings.
const fromCompiler = createRequire(import.meta.resolve('assemblyscript'));

/** Inlines the small functions that the kernel is written in. This spares it `@inline`, which Prettier cannot read. */
async function inline(binary, size) {
  const { default: binaryen } = await import(pathToFileURL(fromCompiler.resolve('binaryen/index.js')));
  const module = binaryen.readBinary(binary);
  module.setFeatures(binaryen.Features.SIMD128);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setLowMemoryUnused(true);
  binaryen.setAlwaysInlineMaxSize(size);
  // Joints are scalar and few: inlining them would add more download than speed.
  binaryen.setPassArgument('no-inline', 'kernel/joint-*/*');
  module.runPasses(['no-inline']);
  module.optimize();
  module.optimize();
  return module.emitBinary();
}

async function compile(laneFile, flags) {
  const { main } = await import('assemblyscript/asc');
  let binary;
  const shared = '-Os --debug --runtime stub --importMemory --noExportMemory --disableWarning 112'.split(' ');
  const { error, stderr } = await main(
    ['kernel/index.ts', '--baseDir', solver, '--outFile', 'kernel.wasm', ...shared, ...flags],
    {
      readFile(name, base) {
        const path = resolve(base, name.replace(/\blane\.ts$/, laneFile));
        return existsSync(path) ? readFileSync(path, 'utf8') : null;
      },
      writeFile: (_, contents) => void (binary = contents),
    },
  );
  if (error) throw new Error(`The kernel did not compile:\n${stderr}`);
  return binary;
}

/** wasm2js makes one instance at module level. Each world needs its own, so keep only the factory. */
function toJavaScript(binary) {
  const input = join(generated, 'scalar.wasm');
  writeFileSync(input, binary);
  const wasm2js = fromCompiler.resolve('binaryen/bin/wasm2js');
  // Without -g, which keeps the functions' names, a local can get the same name as a function that it calls.
  const output = execFileSync(process.execPath, [wasm2js, '-Os', '-g', input], { encoding: 'utf8' });
  rmSync(input);
  const factory = /^function asmFunc\(imports\) (\{.*?^\})/ms.exec(output)?.[1];
  const helper = /wasm2js_\w+(?=\()/.exec(factory);
  if (helper) throw new Error(`The scalar kernel must not need wasm2js's helpers, but calls ${helper}`);
  return factory;
}

const sources = [script, join(solver, 'layout.ts'), ...readdirSync(kernel).map((name) => join(kernel, name))];
const digest = sources.reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha1'));
const banner = `// Built from ../kernel (${digest.digest('hex')}). Do not edit.\n`;
const target = join(generated, 'kernel.js');

if (!existsSync(target) || !readFileSync(target, 'utf8').startsWith(banner)) {
  rmSync(generated, { recursive: true, force: true });
  mkdirSync(generated, { recursive: true });
  const simd = await inline(await compile('lane.ts', ['--enable', 'simd']), 150);
  const scalar = await compile('lane-scalar.ts', ['--disable', 'bulk-memory,sign-extension,nontrapping-f2i']);
  // A list of numbers gzips smaller than base64, which hides the repeats.
  writeFileSync(
    target,
    `${banner}export const simdBinary = () => new Uint8Array([${simd.join()}]);
/** @returns {unknown} */
export function createScalar(imports) ${toJavaScript(scalar)}
`,
  );
  console.log(`Built the solver kernel: ${simd.length} bytes of WebAssembly, and its JavaScript twin.`);
}
