// From a set to a running instance, on the best backend that works.
import type { Imports } from '../generated/abi.ts';
import type { Backend } from '../keys/types.ts';
import { LatticeError, notImported } from '../runtime/errors.ts';
import { Binding, brokenEngine } from './binding.ts';
import type { Build, Engine, EngineSet, WasmSet } from './engine.ts';
import { KeyRegion } from './key-region.ts';
import { fromText } from './wasm-text.ts';

/** Set by the build, for hosts that import .wasm files and may forbid even the mention of compiling. */
declare const WASM_IS_IMPORTED: boolean | undefined;

/** Undefined stands for a build that this JavaScript engine cannot run. */
const modules = new Map<Build, Promise<WebAssembly.Module | undefined>>();

async function compile(build: Build): Promise<WebAssembly.Module | undefined> {
  const source = (await build().catch(notImported)).default;
  if (typeof WASM_IS_IMPORTED === 'boolean' || typeof source !== 'string') {
    return source as WebAssembly.Module;
  }
  const bytes = fromText(source);
  return WebAssembly.validate(bytes) ? WebAssembly.compile(bytes) : undefined;
}

/** The imports for an instance, and what then makes an engine of it, unless it computes wrongly. */
export function prepareEngine(set: EngineSet, backend: Backend) {
  let engine: Engine | undefined;
  const host = {
    fetch(address, size) {
      engine?.publicKey.fetch(address >>> 0, size);
      engine?.privateKey.fetch(address >>> 0, size);
    },
    give: (address) => engine?.store?.give(address),
    take: (address) => (engine?.store?.take(address) ? 1 : 0),
  } satisfies Imports;

  function engineOf(module: WebAssembly.Module, { exports }: WebAssembly.Instance) {
    let binding: Binding;
    try {
      binding = new Binding(set.name, exports, set.index);
    } catch (error) {
      if ((error as LatticeError).code === 'WASM_UNAVAILABLE') return undefined;
      throw error;
    }
    const { layout } = binding;
    const [publicKey, privateKey] = [layout.publicKey, layout.privateKey].map(
      (region) => new KeyRegion(region, layout.paged === 1, !!set.ownsInstance),
    );
    engine = { set, backend, module, binding, publicKey, privateKey, store: undefined };
    return engine;
  }
  return { imports: { host }, engineOf };
}

async function start(set: WasmSet, backend: Backend): Promise<Engine | undefined> {
  const build = set.wasm[backend];
  const { imports, engineOf } = prepareEngine(set, backend);
  let module: WebAssembly.Module | undefined;
  let instance: WebAssembly.Instance;
  try {
    if (!modules.has(build)) modules.set(build, compile(build));
    module = await modules.get(build);
    if (!module) return undefined;
    instance = await WebAssembly.instantiate(module, imports);
  } catch (cause) {
    // A later call tries afresh: the network, or the memory, may be back by then.
    modules.delete(build);
    if (cause instanceof LatticeError) throw cause;
    throw (await import('./not-loaded.ts').catch(notImported)).notLoaded(set.name, cause);
  }
  return engineOf(module, instance);
}

export async function loadEngine(set: WasmSet, simd: boolean): Promise<Engine> {
  const engine = (simd && (await start(set, 'simd'))) || (await start(set, 'scalar'));
  if (engine) return engine;
  throw brokenEngine(set.name);
}
