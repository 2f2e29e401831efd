// Sets and prepared keys on their way to another thread, which then fetches and derives nothing.
import type { KeyMaker, Signer, Verifier } from '../keys/signer.ts';
import type { TaskOptions } from '../runtime/task.ts';
import type { Engine, WasmSet } from './engine.ts';
import { copyPaced, type WasmKey, WasmMaker } from './maker.ts';
import { WasmSigner, WasmVerifier } from './signing.ts';

export interface SetParcel extends Pick<WasmSet, 'name' | 'index' | 'ownsInstance'> {
  module: WebAssembly.Module;
  constant: Uint8Array<ArrayBuffer>;
}

export interface KeyParcel {
  publicKey: Uint8Array<ArrayBuffer>;
  privateKey?: Uint8Array<ArrayBuffer>;
  seed?: Uint8Array<ArrayBuffer>;
}

/** A parcel, and its buffers to transfer. They are copies: a view would take all the memory around it. */
export type Sent<Parcel> = [Parcel, ArrayBuffer[]];

export const engineOf = (key: Signer | Verifier): Engine =>
  (key instanceof WasmSigner ? key.verifier : (key as WasmVerifier)).engine;

/** An instance for a key that comes from another thread. */
export const engineFor = (maker: KeyMaker, task?: TaskOptions) => (maker as WasmMaker).engine(task);

export function packSet({ set, module, binding }: Engine): Sent<SetParcel> {
  const { name, index, ownsInstance } = set;
  const constant = binding.layout.constant.slice();
  return [{ name, index, ownsInstance, module, constant }, [constant.buffer]];
}

export function unpackSet({ module, constant, ...set }: SetParcel): KeyMaker {
  const build = async () => ({ default: module });
  let unread: Uint8Array | undefined = constant;
  return new WasmMaker({
    ...set,
    wasm: { simd: build, scalar: build },
    loadConstant({ layout }) {
      if (unread) layout.constant.set(unread);
      unread = undefined;
    },
  });
}

/** The seed goes along only if the key is to be exported on the other side. */
export function packKey(core: Signer | Verifier, withSeed = false): Sent<KeyParcel> {
  const key = core as WasmKey;
  const parcel: KeyParcel =
    key instanceof WasmSigner
      ? { publicKey: key.verifier.prepared.slice(), privateKey: key.prepared.slice() }
      : { publicKey: key.prepared.slice() };
  if (withSeed && key instanceof WasmSigner && key.seed) parcel.seed = key.seed.slice();
  return [parcel, Object.values(parcel).map(({ buffer }) => buffer)];
}

export async function unpackKey(engine: Engine, parcel: KeyParcel): Promise<Signer | Verifier> {
  // A key that owns its instance moves into it.
  const settle = async (part: 'publicKey' | 'privateKey') => {
    const bytes = parcel[part] as Uint8Array;
    if (!engine.set.ownsInstance) return bytes;
    await copyPaced(engine[part].region, bytes);
    if (part === 'privateKey') bytes.fill(0);
    return engine[part].take();
  };
  const verifier = new WasmVerifier(engine, await settle('publicKey'));
  if (!parcel.privateKey) return verifier;
  return new WasmSigner(verifier, await settle('privateKey'), parcel.seed);
}
