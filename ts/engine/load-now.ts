// As load.ts, with no wait, from wasm that is already imported.
import type { Backend } from '../keys/types.ts';
import { brokenEngine } from './binding.ts';
import type { Engine, EngineSet } from './engine.ts';
import { prepareEngine } from './load.ts';
import { notLoaded } from './not-loaded.ts';
import { fromText } from './wasm-text.ts';

declare const WASM_IS_IMPORTED: boolean | undefined;

export type Source = string | WebAssembly.Module;

const modules = new Map<Source, WebAssembly.Module | undefined>();

function compile(source: Source): WebAssembly.Module | undefined {
  if (typeof WASM_IS_IMPORTED === 'boolean' || typeof source !== 'string') return source;
  const bytes = fromText(source);
  return WebAssembly.validate(bytes) ? new WebAssembly.Module(bytes) : undefined;
}

function start(set: EngineSet, backend: Backend, source: Source): Engine | undefined {
  const { imports, engineOf } = prepareEngine(set, backend);
  let module: WebAssembly.Module | undefined;
  let instance: WebAssembly.Instance;
  try {
    if (!modules.has(source)) modules.set(source, compile(source));
    module = modules.get(source);
    if (!module) return undefined;
    instance = new WebAssembly.Instance(module, imports);
  } catch (cause) {
    throw notLoaded(set.name, cause);
  }
  return engineOf(module, instance);
}

export function loadEngineNow(
  set: EngineSet,
  sources: Record<Backend, Source>,
  simd: boolean,
): Engine {
  const engine = (simd && start(set, 'simd', sources.simd)) || start(set, 'scalar', sources.scalar);
  if (engine) return engine;
  throw brokenEngine(set.name);
}
