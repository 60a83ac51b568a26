import { createScalar, simdBinary } from './generated/kernel.js';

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

/** Starts a kernel on memory of its own. The two builds give the same bits, so a world may change between them. */
export function instantiate(simd: boolean, bytes: number): KernelInstance {
  if (simd && compiled === undefined) compiled = compile();
  if (simd && compiled) {
    try {
      const pages = Math.ceil(bytes / PAGE_BYTES);
      const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
      const joints = createScalar(memory.buffer) as WebAssembly.ModuleImports;
      const { exports } = new WebAssembly.Instance(compiled, { env: { memory }, joints });
      return { backend: 'simd', kernel: exports as unknown as Kernel, buffer: memory.buffer };
    } catch (error) {
      // Each WebAssembly memory reserves gigabytes of addresses, and a page can run out of those.
      if (!(error instanceof RangeError)) throw error;
    }
  }
  const buffer = new ArrayBuffer(Math.ceil(bytes / 8) * 8);
  return { backend: 'js', kernel: createScalar(buffer) as Kernel, buffer };
}
