/** Translates the one-lane kernel to JavaScript with wasm2js, and rewrites the result for V8. */
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

function translate(binary, wasm2js, folder) {
  const input = join(folder, 'scalar.wasm');
  writeFileSync(input, binary);
  // Without -g, which keeps the functions' names, a local can get the same name as a function that it calls.
  const flags = ['-Os', '-g', '--skip-pass=inlining-optimizing'];
  const output = execFileSync(process.execPath, [wasm2js, ...flags, input], { encoding: 'utf8' });
  rmSync(input);
  return output;
}

/**
 * `HEAP32[$1 + 8 >> 2]` becomes `HEAP32[($1 >>> 2) + 2]`, so that the fields of a record share one shift. An offset
 * below 1,024 is always added to a real address, since the first kilobyte is unused.
 */
function indexByWords(code) {
  return code.replace(
    /\[(\$\d+)(?: (?:\+ |- -)(\d{1,3}))? >> 2\]/g,
    (_, address, offset) => `[(${address} >>> 2)${offset ? ` + ${offset / 4}` : ''}]`,
  );
}

/** Drops the coercions that only asm.js needs: of exact constants, of a change of sign, and of whole-number locals. */
function dropCoercions(code) {
  return code
    .replace(/Math_fround\((-?[\d.]+)\)/g, (call, text) =>
      Math.fround(Number(text)) === Number(text) ? `(${text})` : call,
    )
    .replace(/Math_fround(\(-\$\d+\))/g, '$1')
    .replace(/\((\$\d+) \| 0\)/g, '($1)');
}

/** Each function reads the views once. V8 would load a variable of the closure again after every call. */
function holdViews(code) {
  return code.replace(/^( function kernel_.*?\{)(.*?^ \})/gms, (_, head, body) => {
    const views = [...new Set(body.match(/HEAP\w+/g))].map((name) => `\n  const ${name} = lent${name};`);
    return head + views.join('') + body;
  });
}

/** A module that exports `scalarKernel`. Its `use` lends it the views of a memory: see `backend.ts`. */
export function toJavaScript(binary, wasm2js, folder) {
  const output = translate(binary, wasm2js, folder);
  const functions = output.match(/^ function kernel_.*?^ \}/gms).join('\n');
  const unknown = /wasm2js_\w+(?=\()|__wasm_\w+|HEAP(?!(32|U32|F32)\b)\w+/.exec(functions);
  if (unknown)
    throw new Error(`The scalar kernel may use only 32-bit words and no helper, but needs ${unknown[0]}`);
  const maths = [...new Set(functions.match(/(?<=Math_)\w+/g))];
  // Inside a function, no bundler can turn these constants into variables, which V8 would check at each use.
  return `function createKernel() {
 ${maths.map((name) => `const Math_${name} = Math.${name};`).join('\n ')}
 var lentHEAP32, lentHEAPU32, lentHEAPF32;
${holdViews(dropCoercions(indexByWords(functions)))}
 function use(views) {
  lentHEAP32 = views.Int32Array;
  lentHEAPU32 = views.Uint32Array;
  lentHEAPF32 = views.Float32Array;
 }
 return { use, plan: kernel_index_plan, solve: kernel_index_solve };
}
export const scalarKernel = /* @__PURE__ */ createKernel();`;
}
