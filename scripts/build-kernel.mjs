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

/**
 * For speed, functions of up to `inlinedSize` instructions are inlined. In WebAssembly that is all but the largest,
 * so each pass gets its own copy of the contact solver. In the JavaScript, which is only the fallback, more would save
 * up to a quarter of the time, but add 3 kB to every app.
 */
const SIMD_BUILD = { inlinedSize: 3000, keepsNames: false };
const SCALAR_BUILD = { inlinedSize: 25, keepsNames: true };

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

/** Inlines the kernel's many small functions. AssemblyScript's `@inline` would too, but Prettier cannot read it. */
async function optimise(binary, { inlinedSize, keepsNames }) {
  const { default: binaryen } = await import(pathToFileURL(fromCompiler.resolve('binaryen/index.js')));
  binaryen.setDebugInfo(keepsNames);
  const module = binaryen.readBinary(binary);
  module.setFeatures(binaryen.Features.SIMD128);
  binaryen.setOptimizeLevel(3);
  // At level 0 it would also inline larger functions, by its own judgement.
  binaryen.setShrinkLevel(1);
  binaryen.setLowMemoryUnused(true);
  binaryen.setAlwaysInlineMaxSize(inlinedSize);
  module.optimize();
  module.optimize();
  return module.emitBinary();
}

/**
 * Translates a binary with wasm2js, whose factory binds the code to one memory. For speed, this adds `use`, which
 * lends it another: V8 runs a second instance of the same code at half the speed, so all worlds share the first.
 */
function toJavaScript(binary) {
  const input = join(generated, 'scalar.wasm');
  writeFileSync(input, binary);
  const wasm2js = fromCompiler.resolve('binaryen/bin/wasm2js');
  // Without -g, which keeps the functions' names, a local can get the same name as a function that it calls.
  const output = execFileSync(process.execPath, [wasm2js, '-Os', '-g', input], { encoding: 'utf8' });
  rmSync(input);
  const factory = /^function asmFunc\(imports\) \{.*?^\}/ms.exec(output)[0];
  const helper = /wasm2js_\w+(?=\()/.exec(factory);
  if (helper) throw new Error(`The scalar kernel must not need wasm2js's helpers, but calls ${helper}`);
  const views = [...factory.matchAll(/^ var (HEAP\w+) = new (\w+)\(buffer\);$/gm)];
  const use = `use(views) { ${views.map(([, name, type]) => `${name} = views.${type};`).join(' ')} },`;
  return `${factory.replace(/^ return \{/m, `$&\n  ${use}`)}
export const scalarKernel = asmFunc({ env: { memory: { buffer: new ArrayBuffer(0) } } });`;
}

const sources = [
  script,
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
  const simd = await optimise(await compile('lane.ts', ['--enable', 'simd']), SIMD_BUILD);
  const scalar = await optimise(
    await compile('lane-scalar.ts', ['--disable', 'bulk-memory,sign-extension,nontrapping-f2i']),
    SCALAR_BUILD,
  );
  writeFileSync(
    target,
    `${banner}export const SIMD_KERNEL_HEX = '${Buffer.from(simd).toString('hex')}';
${toJavaScript(scalar)}
`,
  );
  console.log(`Built the solver kernel: ${simd.length} bytes of WebAssembly, and its JavaScript twin.`);
}
