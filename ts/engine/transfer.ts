// Sets and keys on their way to another thread, which then fetches and derives nothing.
import type { KeyMaker, Signer, Verifier } from '../keys/signer.ts';
import type { TaskOptions } from '../runtime/task.ts';
import type { Engine, WasmSet } from './engine.ts';
import { lightSigner, lightVerifier, type WasmKey, WasmMaker } from './maker.ts';
import { OwnInstanceMaker } from './own-instance.ts';
import { copyPaced } from './paced.ts';
import { prepared } from './residence.ts';
import { WasmSigner, WasmVerifier } from './signing.ts';

export interface SetParcel
  extends Pick<WasmSet, 'name' | 'index' | 'ownsInstance' | 'lightKeys' | 'dropsSeed'> {
  module: WebAssembly.Module;
  constant: ArrayBuffer;
}

/** A light key travels as `raw` and `seed`, and any other prepared. */
export type KeyParcel = {
  [Part in 'raw' | 'seed' | 'publicKey' | 'privateKey']?: ArrayBuffer;
};

/** A parcel, and its buffers to transfer. They are copies: a view would take all the memory around it. */
export type Sent<Parcel> = [Parcel, ArrayBuffer[]];

const verifierOf = (key: Signer | Verifier) =>
  key instanceof WasmSigner ? key.verifier : (key as WasmVerifier);

export const engineOf = (key: Signer | Verifier): Engine => verifierOf(key).engine;

/** An instance for a key that comes from another thread. */
export const engineFor = (maker: KeyMaker, task?: TaskOptions) => (maker as WasmMaker).engine(task);

export const engineIfReady = (maker: KeyMaker) => (maker as WasmMaker).readyEngine;

/** Whether this is the key's first use, which many keys never get past. Counts that use. */
export function isFirstUse(key: Verifier): boolean {
  const { prepared } = verifierOf(key);
  const first = !prepared.used;
  prepared.used = true;
  return first;
}

export function packSet({ set, module, binding }: Engine): Sent<SetParcel> {
  const { name, index, ownsInstance, lightKeys, dropsSeed } = set;
  const constant = binding.layout.constant.slice().buffer;
  return [{ name, index, ownsInstance, lightKeys, dropsSeed, module, constant }, [constant]];
}

export function unpackSet({ module, constant, ...set }: SetParcel): KeyMaker {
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

export function packKey(key: Signer | Verifier): Sent<KeyParcel> {
  const verifier = verifierOf(key);
  const signer = key instanceof WasmSigner ? key : undefined;
  const copy = (part: Uint8Array | undefined) => part?.slice().buffer;
  const parcel: KeyParcel = verifier.raw
    ? { raw: copy(verifier.encode()) }
    : { publicKey: copy(verifier.prepared.bytes), privateKey: copy(signer?.prepared.bytes) };
  parcel.seed = copy(signer?.seed);
  return [parcel, Object.values(parcel).filter((part) => part !== undefined)];
}

export async function unpackKey(engine: Engine, parcel: KeyParcel): Promise<WasmKey> {
  const [raw, seed] = [parcel.raw, parcel.seed].map((part) => part && new Uint8Array(part));
  if (raw) {
    const verifier = lightVerifier(engine, raw);
    return seed ? lightSigner(verifier, seed) : verifier;
  }
  // A key that owns its instance moves into it.
  const settle = async (part: 'publicKey' | 'privateKey') => {
    const bytes = new Uint8Array(parcel[part] as ArrayBuffer);
    if (!engine.set.ownsInstance) return prepared(bytes);
    await copyPaced(engine[part].region, bytes);
    if (part === 'privateKey') bytes.fill(0);
    return engine[part].settle(prepared(undefined));
  };
  const verifier = new WasmVerifier(engine, await settle('publicKey'));
  return parcel.privateKey ? new WasmSigner(verifier, await settle('privateKey'), seed) : verifier;
}
