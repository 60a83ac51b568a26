/**
 * Writes WebAssembly as text: hex, with one character in place of each of its commonest runs of bytes. That is a third
 * as long as plain hex, and gzips smaller than the binary itself. `solver/simd-binary.ts` reads it.
 */

/** About one instruction. Longer runs are better left to gzip. */
const LONGEST_RUN = 4;
/** Printable ASCII, without the hex digits and what a string or an inline script would have to escape. */
const SIGNS = Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i)).filter((sign) =>
  /[^\da-f'"`\\<$]/.test(sign),
);

/** The run that would save the most characters. A token is a byte in hex, or a sign. */
function bestRun(tokens) {
  const savings = new Map();
  for (let start = 0; start < tokens.length; start++) {
    let run = '';
    for (let i = start; i < start + LONGEST_RUN && tokens[i]?.length === 2; i++) {
      run += tokens[i];
      savings.set(run, (savings.get(run) ?? 0) + run.length - 1);
    }
  }
  return [...savings].reduce((best, entry) => (entry[1] > best[1] ? entry : best))[0];
}

function replaceRun(tokens, run, sign) {
  const bytes = run.match(/../g);
  const replaced = [];
  for (let at = 0; at < tokens.length;) {
    const isRun = bytes.every((byte, i) => tokens[at + i] === byte);
    replaced.push(isRun ? sign : tokens[at]);
    at += isRun ? bytes.length : 1;
  }
  return replaced;
}

/** The text, and the hex for which each sign in it stands. */
export function abbreviate(binary) {
  let tokens = Buffer.from(binary).toString('hex').match(/../g);
  const runs = {};
  for (const sign of SIGNS) {
    runs[sign] = bestRun(tokens);
    tokens = replaceRun(tokens, runs[sign], sign);
  }
  return { text: tokens.join(''), runs };
}
