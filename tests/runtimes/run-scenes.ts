/** The script that each shell runs. It prints one line: its `Results` as JSON. */
import { SCENES } from './scenes/index.js';
import { type Results, Run } from './run.js';
import { addMissingGlobals } from './shell-globals.js';

declare function print(line: string): void;

addMissingGlobals();

// The language leaves the last bits of these to each engine, so they may differ even where these three agree.
const APPROXIMATE = /^(a?(sin|cos|tan)h?|atan2|cbrt|exp|expm1|hypot|log.*|pow|random)$/;
for (const name of Object.getOwnPropertyNames(Math).filter((it) => APPROXIMATE.test(it))) {
  Reflect.set(Math, name, () => {
    throw new Error(`Math.${name} was called, and is not the same in every JavaScript engine.`);
  });
}

const results: Results = {};
for (const [name, scene] of Object.entries(SCENES)) {
  results[name] = { simd: new Run('simd').play(scene), js: new Run('js').play(scene) };
}
print(JSON.stringify(results));
