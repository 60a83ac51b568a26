import { scalarKernel } from './generated/kernel.js';
import { simdBinary } from './simd-binary.js';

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

function viewsOf(buffer: ArrayBuffer): object {
  return {
    Int32Array: new Int32Array(buffer),
    Uint32Array: new Uint32Array(buffer),
    Float32Array: new Float32Array(buffer),
  };
}

const NO_MEMORY = viewsOf(new ArrayBuffer(0));

/**
 * For speed, all worlds share one JavaScript kernel: V8 runs a second copy at half the speed. Each world lends it
 * its memory for the length of a call, so that the memory can be freed with the world.
 */
function instantiateScalar(bytes: number): KernelInstance {
  const buffer = new ArrayBuffer(Math.ceil(bytes / 4) * 4);
  const views = viewsOf(buffer);
  function withMemory<Result>(run: () => Result): Result {
    scalarKernel.use(views);
    const result = run();
    scalarKernel.use(NO_MEMORY);
    return result;
  }
  const { plan, solve } = scalarKernel;
  return { backend: 'js', kernel: { plan: () => withMemory(plan), solve: () => withMemory(solve) }, buffer };
}

/** Starts a kernel on memory of its own. The two builds give the same bits, so a world may change between them. */
export function instantiate(simd: boolean, bytes: number): KernelInstance {
  if (simd && compiled === undefined) compiled = compile();
  if (simd && compiled) {
    try {
      const pages = Math.ceil(bytes / PAGE_BYTES);
      const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
      const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
      return { backend: 'simd', kernel: exports as unknown as Kernel, buffer: memory.buffer };
    } catch {
      // Each WebAssembly memory reserves gigabytes of addresses, and a page can run out of those. What is thrown
      // then differs from one JavaScript engine to another.
    }
  }
  return instantiateScalar(bytes);
}
