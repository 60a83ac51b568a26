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
const tidier = resolve(script, '../build/tidy-scalar.mjs');
const generated = join(solver, 'generated');

/** From the commonest in minified code to the rarest, so that gzip's codes suit the kernel and what surrounds it. */
const CHARACTERS =
  't,e()i.n=rsohl au;f0{}c:+1*[]p&dym2wx->3gM?!b6v4<zASH85/IkPTECqFRVj9J7B_DNLO$WGQUXYKZ%^@#';

// The Binaryen that AssemblyScript brings.
const fromCompiler = createRequire(import.meta.resolve('assemblyscript'));

/** Inlines the small functions that the kernel is written in. This spares it `@inline`, which Prettier cannot read. */
async function inline(binary, { size, shrinkLevel, keepsNames }) {
  const { default: binaryen } = await import(pathToFileURL(fromCompiler.resolve('binaryen/index.js')));
  binaryen.setDebugInfo(keepsNames);
  const module = binaryen.readBinary(binary);
  module.setFeatures(binaryen.Features.SIMD128);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(shrinkLevel);
  binaryen.setLowMemoryUnused(true);
  binaryen.setAlwaysInlineMaxSize(size);
  module.optimize();
  module.optimize();
  return module.emitBinary();
}

/** `standIn` is the name of a source file, and of the one to read in its place. */
async function compile(standIn, flags) {
  const { main } = await import('assemblyscript/asc');
  let binary;
  const shared = '--debug --runtime stub --importMemory --noExportMemory --disableWarning 112'.split(' ');
  const { error, stderr } = await main(
    ['kernel/index.ts', '--baseDir', solver, '--outFile', 'kernel.wasm', ...shared, ...flags],
    {
      readFile(name, base) {
        const path = resolve(base, name.replace(...standIn));
        return existsSync(path) ? readFileSync(path, 'utf8') : null;
      },
      writeFile: (_, contents) => void (binary = contents),
    },
  );
  if (error) throw new Error(`The kernel did not compile:\n${stderr}`);
  return binary;
}

/** Keeps only the body of wasm2js's factory. */
async function toJavaScript(binary) {
  const input = join(generated, 'scalar.wasm');
  writeFileSync(input, binary);
  const wasm2js = fromCompiler.resolve('binaryen/bin/wasm2js');
  // Without -g, which keeps the functions' names, a local can get the same name as a function that it calls.
  const output = execFileSync(process.execPath, [wasm2js, '-Oz', '-g', input], { encoding: 'utf8' });
  rmSync(input);
  const factory = /^function asmFunc\(imports\) (\{.*?^\})/ms.exec(output)?.[1];
  const helper = /wasm2js_\w+(?=\()/.exec(factory);
  if (helper) throw new Error(`The scalar kernel must not need wasm2js's helpers, but calls ${helper}`);
  return (await import(pathToFileURL(tidier))).tidyScalar(factory);
}

/**
 * Spells each byte with one character, or a rare one with `~` or `|` and a character. Unlike base64, this leaves
 * the repeats for gzip to find. The text opens with the spelling of each byte from 0 to 255.
 */
function toExpression(binary) {
  const counts = Array.from({ length: 256 }, (_, byte) => binary.filter((other) => other === byte).length);
  const ranked = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const spellings = ['', '~', '|'].flatMap((prefix) =>
    [...CHARACTERS].map((character) => prefix + character),
  );
  const spell = (byte) => (counts[byte] ? spellings[ranked.indexOf(byte)] : '~~');
  return `{
  const units = ${JSON.stringify([...counts.keys(), ...binary].map(spell).join(''))}.match(/[~|]?./g);
  return Uint8Array.from(units.slice(256), (unit) => units.indexOf(unit));
}`;
}

const sources = [
  script,
  tidier,
  join(solver, 'layout.ts'),
  ...readdirSync(kernel).map((name) => join(kernel, name)),
];
const digest = sources.reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha1'));
const banner = `// Built from ../kernel (${digest.digest('hex')}). Do not edit.\n`;
const target = join(generated, 'kernel.js');

if (!existsSync(target) || !readFileSync(target, 'utf8').startsWith(banner)) {
  rmSync(generated, { recursive: true, force: true });
  mkdirSync(generated, { recursive: true });
  const simd = await inline(await compile([/\bjoints\.ts$/, 'joints-imported.ts'], ['--enable', 'simd']), {
    size: 150,
    shrinkLevel: 0,
    keepsNames: false,
  });
  // V8 boxes a float that crosses a call which it has not inlined. Inlining more is faster still, but 1.3 kB larger.
  const scalar = await inline(
    await compile(
      [/\blane\.ts$/, 'lane-scalar.ts'],
      ['--disable', 'bulk-memory,sign-extension,nontrapping-f2i'],
    ),
    { size: 8, shrinkLevel: 2, keepsNames: true },
  );
  writeFileSync(
    target,
    `${banner}export const simdBinary = () => ${toExpression(simd)};
export const scalar = /* @__PURE__ */ (() => ${await toJavaScript(scalar)})();
`,
  );
  console.log(`Built the solver kernel: ${simd.length} bytes of WebAssembly, and its JavaScript twin.`);
}
