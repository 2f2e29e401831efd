// A set that is loaded, and used, with no wait. It has an instance of its own, which holds a key only
// for the length of a call.
import type { Engine, WasmSet } from '../engine/engine.ts';
import { loadEngineNow, type Source } from '../engine/load-now.ts';
import { checkerOn, makeNow } from '../engine/maker.ts';
import type { WasmSigner } from '../engine/signing.ts';
import { JOB_GENERATE, JOB_IMPORT_PRIVATE, SEED_BYTES } from '../generated/abi.ts';
import type { Signable, Signed } from '../keys/signer.ts';
import type { Backend } from '../keys/types.ts';
import { config } from '../runtime/config.ts';
import { randomBytes } from '../runtime/random.ts';
import { bytesOf } from './arguments.ts';
import type { KeyPair, Output } from './types.ts';

/** ts/generated has one for each set. */
export interface SyncRecord extends Pick<WasmSet, 'name' | 'features' | 'index'> {
  sizes: { publicKey: number; secretKey: number; signature: number };
  sources: Record<Backend, Source>;
}

export class SyncEngine {
  readonly #record: SyncRecord;
  /** Without SIMD, and with it where it works. */
  readonly #engines: (Engine | undefined)[] = [undefined, undefined];

  constructor(record: SyncRecord) {
    this.#record = record;
  }

  #engine(): Engine {
    const { name, features, index, sources } = this.#record;
    const set = { name, features, index, ownsInstance: true };
    this.#engines[+config.simd] ??= loadEngineNow(set, sources, config.simd);
    return this.#engines[+config.simd] as Engine;
  }

  #withKey<T>(job: number, bytes: Uint8Array, use: (signer: WasmSigner) => T): T {
    const signer = makeNow(this.#engine(), job, bytes) as WasmSigner;
    try {
      return use(signer);
    } finally {
      signer.dispose();
    }
  }

  secretKeyOf(value: unknown): Uint8Array {
    return bytesOf(value, 'The secret key', this.#record.sizes.secretKey);
  }

  publicKeyOf(value: unknown): Uint8Array {
    return bytesOf(value, 'The public key', this.#record.sizes.publicKey);
  }

  /** Wipes `seed`. */
  keygen(seed = randomBytes(SEED_BYTES)): KeyPair {
    try {
      return this.#withKey(JOB_GENERATE, seed, (signer) => ({
        publicKey: signer.verifier.encode().slice(),
        secretKey: signer.encode() as Output,
      }));
    } finally {
      seed.fill(0);
    }
  }

  getPublicKey(secretKey: unknown): Output {
    const encoded = this.secretKeyOf(secretKey);
    return this.#withKey(JOB_IMPORT_PRIVATE, encoded, ({ verifier }) => verifier.encode().slice());
  }

  /** Wipes `fresh`. It is drawn before the key is in the instance, as that may run a caller's code. */
  sign(item: Signable, secretKey: Uint8Array, fresh: Uint8Array | undefined): Output {
    try {
      return this.#withKey(JOB_IMPORT_PRIVATE, secretKey, (signer) => {
        signer.attempt(item, fresh);
        return signer.verifier.engine.binding.signed().slice();
      });
    } finally {
      fresh?.fill(0);
    }
  }

  verify(item: Signed, publicKey: Uint8Array): boolean {
    return checkerOn(this.#engine())(publicKey, [item])[0];
  }
}
