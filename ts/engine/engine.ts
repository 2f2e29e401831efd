import type { Backend, Features } from '../keys/types.ts';
import type { TaskOptions } from '../runtime/task.ts';
import type { Binding } from './binding.ts';
import type { KeyRegion } from './key-region.ts';

/** The build turns an imported .wasm file into text, except for workerd, which compiles it. */
export type Build = () => Promise<{ default: string | WebAssembly.Module }>;

/** All that it takes to run a set. */
export interface WasmSet {
  name: string;
  features: Features;
  wasm: Record<Backend, Build>;
  /** The builds that also make keys, if `wasm` does not. */
  generating?: WasmSet['wasm'];
  /** The set's place in its module. */
  index: number;
  /** Keys are too large to copy, so each has an instance to itself. */
  ownsInstance?: boolean;
  /** Which keys are lazy (see `Prepared`): imported public ones, or those from a seed as well. */
  lazyKeys?: 'public' | 'all';
  /** Any bytes of the right length are a public key. */
  refusesNoKey?: boolean;
  /** For a set that can presign: how many units a signature takes on average. */
  meanUnits?: number;
  /** Puts a large constant in place, before the first key. */
  loadConstant?: (binding: Binding, task: TaskOptions) => Promise<void> | void;
}

/** What an instance needs to know, once its wasm is at hand. */
export type EngineSet = Omit<WasmSet, 'wasm'>;

/** abi.h's host_give and host_take. */
export interface UnitHost {
  give(address: number): void;
  take(address: number): boolean;
}

/** A running instance, and the keys that are in it. */
export interface Engine {
  readonly set: EngineSet;
  readonly backend: Backend;
  readonly module: WebAssembly.Module;
  readonly binding: Binding;
  readonly publicKey: KeyRegion;
  readonly privateKey: KeyRegion;
  /** The store that the call in hand presigns for, or signs from. */
  store: UnitHost | undefined;
}

export function wipePrivateKey({ binding, privateKey }: Engine): void {
  privateKey.markEmpty();
  binding.guarded(() => binding.wasm.wipe(), 'key');
}
