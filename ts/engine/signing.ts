// Signing and verifying with prepared keys, on an engine.
import { JOB_EXPORT_PRIVATE, JOB_EXPORT_PUBLIC, JOB_MAKE_SALT } from '../generated/abi.ts';
import type { Hashing, Signable, Signed, Signer, Text, Verifier } from '../keys/signer.ts';
import type { Backend } from '../keys/types.ts';
import { keyDisposed } from '../runtime/errors.ts';
import { freshBytes } from '../runtime/random.ts';
import { type Engine, wipePrivateKey } from './engine.ts';
import type { Prepared } from './key-region.ts';

export class WasmVerifier implements Verifier {
  readonly backend: Backend;
  readonly engine: Engine;
  /** It is never wiped, since a pair's two keys share it. */
  readonly prepared: Prepared;
  /** A lazy key keeps this. */
  readonly raw: Uint8Array | undefined;

  constructor(engine: Engine, prepared: Prepared, raw?: Uint8Array) {
    this.raw = raw;
    this.backend = engine.backend;
    this.engine = engine;
    this.prepared = prepared;
  }

  /** Leaves the message's digest in the first slot. For use inside `guarded`. */
  hash({ message, context, form }: Signable): void {
    const { binding, publicKey } = this.engine;
    publicKey.use(this.prepared);
    if (form === 'digest') {
      binding.layout.digests.set(message as Uint8Array);
      return;
    }
    binding.begin(context, form ? 1 : 0);
    binding.absorb(message);
    binding.wasm.finish(0);
  }

  /**
   * A digest whose sponge is kept here between its pieces. `putSalt` comes before the first. `use`
   * comes after the last, with the digest in the first slot.
   */
  #hashing<Result>(
    context: Text | undefined,
    putSalt: () => void,
    use: () => Result,
  ): Hashing<Result> {
    const { binding, publicKey } = this.engine;
    const { sponge } = binding.layout;
    const kept = binding.guarded(() => {
      putSalt();
      publicKey.use(this.prepared);
      binding.begin(context, 0);
      return sponge.slice();
    });
    return {
      sponge: kept,
      absorb: (piece) =>
        binding.guarded(() => {
          sponge.set(kept);
          const size = binding.absorb(piece);
          kept.set(sponge);
          return size;
        }),
      finish: () =>
        binding.guarded(() => {
          publicKey.use(this.prepared);
          sponge.set(kept);
          binding.wasm.finish(0);
          return use();
        }),
    };
  }

  /** Puts a signature in a slot, unless its length already rules it out. */
  #putSignature(signature: Uint8Array, slot: number): boolean {
    const { signatures, layout } = this.engine.binding;
    const region = signatures[slot];
    const { length } = signature;
    const fits = layout.trimmed
      ? length <= region.length && signature[length - 1]
      : length === region.length;
    if (!fits) return false;
    region.set(signature);
    if (layout.trimmed) region.fill(0, length);
    return true;
  }

  verify(item: Signed): boolean {
    const { binding } = this.engine;
    return binding.guarded(() => {
      if (!this.#putSignature(item.signature, 0)) return false;
      this.hash(item);
      return binding.wasm.verify(1) === 1;
    });
  }

  verifyBatch(items: readonly Signed[]): boolean[] {
    const { binding, publicKey } = this.engine;
    const verdicts = new Array<boolean>(items.length).fill(false);
    const itemInSlot: number[] = [];
    binding.guarded(() => {
      for (let i = 0, count = 0; i < items.length; i++) {
        const { signature, message, context, form } = items[i];
        if (this.#putSignature(signature, count)) {
          publicKey.use(this.prepared);
          binding.begin(context, form ? 1 : 0, count);
          binding.defer(message, count);
          itemInSlot[count++] = i;
        }
        if (count === binding.signatures.length || (count > 0 && i === items.length - 1)) {
          binding.wasm.finish_deferred(count);
          const valid = binding.wasm.verify(count);
          while (count > 0) verdicts[itemInSlot[--count]] = (valid & (1 << count)) !== 0;
        }
      }
    });
    return verdicts;
  }

  verifying(signature: Uint8Array, context: Text | undefined): Hashing<boolean> {
    const { wasm } = this.engine.binding;
    const put = () => this.#putSignature(signature, 0);
    return this.#hashing(context, put, () => put() && wasm.verify(1) === 1);
  }

  digesting(context: Text | undefined, putSalt = () => {}): Hashing<Uint8Array> {
    return this.#hashing(context, putSalt, () => this.engine.binding.layout.digests.slice());
  }

  decodes(signature: Uint8Array): boolean {
    const { binding } = this.engine;
    return binding.guarded(() => this.#putSignature(signature, 0) && binding.wasm.inspect() === 1);
  }

  digest(item: Signable): Uint8Array {
    const { binding } = this.engine;
    binding.guarded(() => this.hash(item));
    return binding.layout.digests;
  }

  /** A digest is bound to the key, unless it is salted instead. */
  identify(): Uint8Array {
    return this.engine.binding.layout.salt.length ? this.encode() : this.digest({ message: '' });
  }

  encode(): Uint8Array {
    const { binding, publicKey } = this.engine;
    if (this.raw) return this.raw;
    binding.guarded(() => {
      publicKey.use(this.prepared);
      binding.run(JOB_EXPORT_PUBLIC);
    });
    return binding.layout.encodedPublic;
  }
}

export class WasmSigner implements Signer {
  readonly verifier: WasmVerifier;
  readonly prepared: Prepared;
  readonly seed: Uint8Array | undefined;
  #disposed = false;

  constructor(verifier: WasmVerifier, prepared: Prepared, seed: Uint8Array | undefined) {
    this.verifier = verifier;
    this.prepared = prepared;
    this.seed = seed;
  }

  /** Runs `work` with both keys in the instance, and `fresh` in its seed region. Wipes `fresh`. */
  use<T>(fresh: Uint8Array | undefined, work: () => T): T {
    const { binding, privateKey, publicKey } = this.verifier.engine;
    try {
      // To draw the fresh bytes may have run the caller's code, since the key was last checked.
      if (this.#disposed) throw keyDisposed();
      return binding.guarded(() => {
        privateKey.use(this.prepared); // first, since preparing it again gives the public key too
        publicKey.use(this.verifier.prepared);
        if (fresh) binding.layout.seed.set(fresh);
        return work();
      });
    } finally {
      fresh?.fill(0);
    }
  }

  /** Leaves the signature in the instance, and returns the number of attempts. Wipes `fresh`. */
  attempt(item: Signable, fresh: Uint8Array | undefined): number {
    const { binding } = this.verifier.engine;
    return this.use(fresh, () => {
      if (binding.layout.salt.length > 0) binding.run(JOB_MAKE_SALT);
      this.verifier.hash(item);
      return binding.check(binding.wasm.sign(fresh ? 1 : 0));
    });
  }

  sign(item: Signable, hedged: boolean): Uint8Array {
    this.attempt(item, hedged ? freshBytes() : undefined);
    return this.verifier.engine.binding.signed();
  }

  signing(context: Text | undefined, hedged: boolean): Hashing<Uint8Array> {
    const { binding } = this.verifier.engine;
    const makeSalt = () => {
      binding.run(JOB_MAKE_SALT);
      return binding.layout.salt.slice();
    };
    const salt = binding.layout.salt.length > 0 ? this.use(freshBytes(), makeSalt) : undefined;
    const putSalt = () => salt && binding.layout.salt.set(salt);
    const hashing = this.verifier.digesting(context, putSalt);
    return {
      ...hashing,
      finish: () => {
        const digest = hashing.finish();
        this.use(hedged && !salt ? freshBytes() : undefined, () => {
          putSalt();
          binding.layout.digests.set(digest);
          binding.check(binding.wasm.sign(+hedged));
        });
        return binding.signed();
      },
    };
  }

  encode(): Uint8Array {
    const { binding } = this.verifier.engine;
    return this.use(undefined, () => {
      binding.run(JOB_EXPORT_PRIVATE);
      const copy = binding.layout.encodedPrivate.slice();
      binding.layout.encodedPrivate.fill(0);
      return copy;
    });
  }

  dispose(): void {
    this.#disposed = true;
    this.seed?.fill(0);
    this.prepared.bytes?.fill(0);
    wipePrivateKey(this.verifier.engine);
  }
}
