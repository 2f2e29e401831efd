// Sets and keys on their way to another thread, which then fetches and derives nothing.
import type { KeyMaker, Signer, Verifier } from '../keys/signer.ts';
import type { TaskOptions } from '../runtime/task.ts';
import type { Engine, WasmSet } from './engine.ts';
import { prepared } from './key-region.ts';
import { lazySigner, lazyVerifier, type WasmKey, WasmMaker } from './maker.ts';
import { OwnInstanceMaker } from './own-instance.ts';
import { copyPaced } from './paced.ts';
import { WasmSigner, WasmVerifier } from './signing.ts';

export interface PackedSet
  extends Pick<WasmSet, 'name' | 'index' | 'ownsInstance' | 'lazyKeys' | 'features'> {
  module: WebAssembly.Module;
  constant: ArrayBuffer;
}

/** A lazy key travels as `raw` and `seed`, and any other prepared. */
export type PackedKey = {
  [Part in 'raw' | 'seed' | 'publicKey' | 'privateKey']?: ArrayBuffer;
};

/** A value to post, and its buffers. They are copies: a view would take all the memory around it. */
export interface Transfer<Value> {
  value: Value;
  transfer: ArrayBuffer[];
}

const verifierOf = (key: Signer | Verifier) =>
  key instanceof WasmSigner ? key.verifier : (key as WasmVerifier);

export const engineOf = (key: Signer | Verifier): Engine => verifierOf(key).engine;

/** An instance for a key that comes from another thread. */
export const engineFor = (maker: KeyMaker, task?: TaskOptions) => (maker as WasmMaker).engine(task);

export const engineIfReady = (maker: KeyMaker) => (maker as WasmMaker).readyEngine;

export function packSet({ set, module, binding }: Engine): Transfer<PackedSet> {
  const { name, index, ownsInstance, lazyKeys, features } = set;
  const constant = binding.layout.constant.slice().buffer;
  const value = { name, index, ownsInstance, lazyKeys, features, module, constant };
  return { value, transfer: [constant] };
}

export function unpackSet({ module, constant, ...set }: PackedSet): KeyMaker {
  const build = async () => ({ default: module });
  let unread: Uint8Array | undefined = new Uint8Array(constant);
  return new (set.ownsInstance ? OwnInstanceMaker : WasmMaker)({
    ...set,
    wasm: { simd: build, scalar: build },
    loadConstant({ layout }) {
      if (unread) layout.constant.set(unread);
      unread = undefined;
    },
  });
}

export function packKey(key: Signer | Verifier): Transfer<PackedKey> {
  const verifier = verifierOf(key);
  const signer = key instanceof WasmSigner ? key : undefined;
  const copy = (part: Uint8Array | undefined) => part?.slice().buffer;
  const packed: PackedKey = verifier.raw
    ? { raw: copy(verifier.encode()) }
    : { publicKey: copy(verifier.prepared.bytes), privateKey: copy(signer?.prepared.bytes) };
  packed.seed = copy(signer?.seed);
  return { value: packed, transfer: Object.values(packed).filter((part) => part !== undefined) };
}

export async function unpackKey(engine: Engine, packed: PackedKey): Promise<WasmKey> {
  const [raw, seed] = [packed.raw, packed.seed].map((part) => part && new Uint8Array(part));
  if (raw) {
    const verifier = lazyVerifier(engine, raw);
    return seed ? lazySigner(verifier, seed) : verifier;
  }
  // A key that owns its instance moves into it.
  const moveIn = async (part: 'publicKey' | 'privateKey') => {
    const bytes = new Uint8Array(packed[part] as ArrayBuffer);
    if (!engine.set.ownsInstance) return prepared(bytes);
    await copyPaced(engine[part].region, bytes);
    if (part === 'privateKey') bytes.fill(0);
    return engine[part].markLoaded(prepared(undefined));
  };
  const verifier = new WasmVerifier(engine, await moveIn('publicKey'));
  return packed.privateKey ? new WasmSigner(verifier, await moveIn('privateKey'), seed) : verifier;
}
