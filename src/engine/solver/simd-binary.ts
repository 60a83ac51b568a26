import { SIMD_RUNS, SIMD_TEXT } from './generated/kernel.js';

/** The kernel's WebAssembly. It is embedded as hex, in which other signs stand for common runs of bytes. */
export function simdBinary(): Uint8Array<ArrayBuffer> {
  const runs: Record<string, string> = SIMD_RUNS;
  const hex = SIMD_TEXT.replace(/[^\da-f]/g, (sign) => runs[sign]);
  return new Uint8Array(hex.length / 2).map((_, i) => parseInt(hex.slice(2 * i, 2 * i + 2), 16));
}
