/** Builds the solver kernel twice from one source: four-lane WebAssembly, and one-lane JavaScript. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { abbreviate } from './abbreviate.mjs';
import { toJavaScript } from './kernel-to-javascript.mjs';

const script = fileURLToPath(import.meta.url);
const solver = resolve(script, '../../src/engine/solver');
const kernel = join(solver, 'kernel');
const generated = join(solver, 'generated');

/** In instructions. Binaryen inlines every function of up to this size, unless it is told to keep it. */
const INLINED_SIZE = 1000;
const ANY_SIZE = -1;
/** In the JavaScript, a call to a function larger than this costs little beside its work. */
const WORTH_A_CALL = 36;
/**
 * These are inlined into the loops that call them. In Node 20, a short loop that V8 has entered by on-stack replacement
 * can leave the rest of its function in the interpreter for good, at up to twenty times the cost.
 */
const WITH_SHORT_LOOPS = /\/(solveBlock|updateSeparations)$/;

// The Binaryen that AssemblyScript brings.
const fromCompiler = createRequire(import.meta.resolve('assemblyscript'));

/** Compiles the kernel with `laneFile` as its `lane.ts`. */
async function compile(laneFile, flags) {
  const { main } = await import('assemblyscript/asc');
  let binary;
  const shared = '--debug --runtime stub --importMemory --noExportMemory --disableWarning 112'.split(' ');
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

async function readModule(binary, keepsNames) {
  const { default: binaryen } = await import(pathToFileURL(fromCompiler.resolve('binaryen/index.js')));
  binaryen.setDebugInfo(keepsNames);
  binaryen.setOptimizeLevel(3);
  // At level 0 it would also inline larger functions, by its own judgement.
  binaryen.setShrinkLevel(1);
  binaryen.setLowMemoryUnused(true);
  const module = binaryen.readBinary(binary);
  module.setFeatures(binaryen.Features.SIMD128);
  return { binaryen, module };
}

/** AssemblyScript's `@inline` would do as well, but Prettier cannot read it. */
function inline({ binaryen, module }, size, sizeWithOneCaller) {
  binaryen.setAlwaysInlineMaxSize(size);
  binaryen.setOneCallerInlineMaxSize(sizeWithOneCaller);
  module.optimize();
  module.optimize();
}

/** Inlines all but the largest functions, so that constant addresses fold into their loads and stores. */
async function optimiseSimd(binary) {
  const build = await readModule(binary, false);
  inline(build, INLINED_SIZE, ANY_SIZE);
  return build.module.emitBinary();
}

/**
 * Inlines the small functions, and all that take or return a float, which V8 would box. The rest stay apart, since V8
 * is slow to compile a large function, and runs it at a tenth of the speed meanwhile.
 */
async function optimiseScalar(binary) {
  const build = await readModule(binary, true);
  const { binaryen, module } = build;
  inline(build, WORTH_A_CALL, WORTH_A_CALL);
  for (let i = 0; i < module.getNumFunctions(); i++) {
    const { name, params, results } = binaryen.getFunctionInfo(module.getFunctionByIndex(i));
    const passesFloats = [...binaryen.expandType(params), results].includes(binaryen.f32);
    if (passesFloats || WITH_SHORT_LOOPS.test(name)) continue;
    binaryen.setPassArgument('no-inline', name);
    module.runPasses(['no-inline']);
  }
  inline(build, INLINED_SIZE, INLINED_SIZE);
  return module.emitBinary();
}

const sources = [
  script,
  resolve(script, '../abbreviate.mjs'),
  resolve(script, '../kernel-to-javascript.mjs'),
  join(solver, 'layout.ts'),
  join(solver, 'joint-layout.ts'),
  ...readdirSync(kernel, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => join(kernel, name)),
];
const digest = sources.reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha1'));
const banner = `// Built from ../kernel (${digest.digest('hex')}). Do not edit.\n`;
const target = join(generated, 'kernel.js');

if (!existsSync(target) || !readFileSync(target, 'utf8').startsWith(banner)) {
  rmSync(generated, { recursive: true, force: true });
  mkdirSync(generated, { recursive: true });
  const simd = await optimiseSimd(await compile('lane.ts', ['--enable', 'simd']));
  const scalar = await optimiseScalar(
    await compile('lane-scalar.ts', ['--disable', 'bulk-memory,sign-extension,nontrapping-f2i']),
  );
  const { text, runs } = abbreviate(simd);
  writeFileSync(
    target,
    `${banner}export const SIMD_TEXT = '${text}';
export const SIMD_RUNS = ${JSON.stringify(runs)};
${toJavaScript(scalar, fromCompiler.resolve('binaryen/bin/wasm2js'), generated)}
`,
  );
  console.log(`Built the solver kernel: ${simd.length} bytes of WebAssembly, and its JavaScript twin.`);
}
