import { scalar, simdBinary } from './generated/kernel.js';

/** What `kernel/index.ts` exports. */
export interface Kernel {
  plan(): number;
  solve(): void;
}

export interface KernelInstance {
  backend: 'simd' | 'js';
  kernel: Kernel;
  buffer: ArrayBuffer;
}

const PAGE_BYTES = 65536;

/** Null once it is known that this runtime lacks or forbids WebAssembly with SIMD. */
let compiled: WebAssembly.Module | null | undefined;

function compile(): WebAssembly.Module | null {
  try {
    return new WebAssembly.Module(simdBinary());
  } catch {
    return null;
  }
}

/** All worlds share one JavaScript build, since V8 runs a second copy at half the speed. Each lends it its memory. */
function bind(
  backend: KernelInstance['backend'],
  { plan, solve }: Kernel,
  buffer: ArrayBuffer,
): KernelInstance {
  const ints = new Int32Array(buffer);
  const floats = new Float32Array(buffer);
  const doubles = new Float64Array(buffer);
  const lending = (run: () => number | void) => (): number => {
    scalar.use(ints, floats, doubles);
    const result = run();
    scalar.use();
    return result as number;
  };
  return { backend, kernel: { plan: lending(plan), solve: lending(solve) }, buffer };
}

/** Starts a kernel on memory of its own. The two builds give the same bits, so a world may change between them. */
export function instantiate(simd: boolean, bytes: number): KernelInstance {
  if (simd && compiled === undefined) compiled = compile();
  if (simd && compiled) {
    try {
      const pages = Math.ceil(bytes / PAGE_BYTES);
      const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
      const { exports } = new WebAssembly.Instance(compiled, { env: { memory }, joints: scalar });
      return bind('simd', exports as unknown as Kernel, memory.buffer);
    } catch (error) {
      // Each WebAssembly memory reserves gigabytes of addresses, and a page can run out of those.
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return bind('js', scalar, new ArrayBuffer(Math.ceil(bytes / 8) * 8));
}
