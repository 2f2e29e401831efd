/// <reference lib="esnext.disposable" preserve="true" />
// The key objects, the same for every scheme.
import {
  type Bytes,
  checkOptions,
  invalid,
  type Message,
  NO_OPTIONS,
} from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';
import { checkTask, TASK_OPTIONS, type TaskOptions } from '../runtime/task.ts';
import { exportEncrypted, exportPrivate, exportPublic } from './export.ts';
import {
  contextOf,
  isHedged,
  messageOf,
  readBatch,
  SIGN_OPTIONS,
  toSignature,
  VERIFY_OPTIONS,
} from './options.ts';
import type { KeySet } from './set.ts';
import type { Signer, Verifier } from './signer.ts';
import { hashStream } from './stream.ts';
import type {
  Backend,
  BatchItem,
  Exported,
  GenerateOptions,
  ImportOptions,
  KeyData,
  KeyFormat,
  Security,
  SignOptions,
  Sizes,
  StreamSource,
  VerifyOptions,
} from './types.ts';

/** A parameter set of a signature scheme. */
export interface Scheme<Name extends string = string> {
  readonly name: Name;
  readonly sizes: Sizes;
  readonly security: Security;
  generateKeyPair(options?: GenerateOptions): Promise<KeyPair>;
  /** Raw bytes, DER, PEM or JWK. */
  importPublicKey(data: KeyData, options?: TaskOptions): Promise<PublicKey>;
  /** A raw seed, an expanded ML-DSA key, DER, PEM or JWK. */
  importPrivateKey(data: KeyData, options?: ImportOptions): Promise<PrivateKey>;
  /** One verdict for each item. `context` is that of the items that have none of their own. */
  verifyBatch(items: readonly KeyedBatchItem[], options?: VerifyOptions): Promise<boolean[]>;
}

export interface KeyedBatchItem extends BatchItem {
  /** A key object, or a raw key. Bytes that are no key give `false`. */
  publicKey: PublicKey | Bytes;
}

export interface KeyPair {
  privateKey: PrivateKey;
  publicKey: PublicKey;
}

/** @internal What stands behind a key object. */
export interface Inside<Core = Signer | Verifier> {
  readonly set: KeySet;
  readonly core: Core;
  /** Those that hold copies of the key, or what was made from it. They hear of its disposal. */
  dependants?: Set<() => void>;
}

/** @internal Throws for anything but a key of the given type that is not disposed. */
export let inside: {
  (key: unknown, type: 'public'): Inside<Verifier>;
  (key: unknown, type: 'private'): Inside<Signer>;
};

/** @internal Where the symbol is missing, compilers of `using` look for this registered one. */
export const DISPOSE: symbol = Symbol.dispose ?? Symbol.for('Symbol.dispose');

abstract class Key<Type extends 'public' | 'private'> {
  readonly scheme: Scheme;
  readonly type: Type;
  /** The build of the WebAssembly that this key runs on. */
  readonly backend: Backend;
  #inside: Inside | undefined;
  #disposed = false;

  /** @internal */
  constructor(scheme: Scheme, type: Type, backend: Backend, parts: Inside) {
    this.scheme = scheme;
    this.type = type;
    this.backend = backend;
    this.#inside = parts;
  }

  /** Wipes the key. Later use throws. The other key of a pair goes on working. */
  dispose(): void {
    // In this order, so that a call that an exception cuts short can be made again.
    this.#disposed = true;
    const { core, dependants = [] } = this.#inside ?? {};
    if (core && 'dispose' in core) core.dispose();
    for (const tell of dependants) tell();
    this.#inside = undefined;
  }

  declare [Symbol.dispose]: () => void;

  static {
    Key.prototype[DISPOSE as typeof Symbol.dispose] = Key.prototype.dispose;

    inside = (key: unknown, type: string) => {
      if (typeof key !== 'object' || key === null || !(#inside in key)) {
        throw invalid('The key', `a ${type} key object of this package`, key);
      }
      if (key.type !== type) {
        throw new LatticeError(
          'WRONG_KEY_TYPE',
          `This needs a ${type} key, not a ${key.type} one.`,
        );
      }
      if (!key.#disposed) return key.#inside as Inside<Signer & Verifier>;
      throw new LatticeError('KEY_DISPOSED', 'This key was disposed. Import or generate it again.');
    };
  }
}

export class PublicKey extends Key<'public'> {
  /** @internal */
  constructor(scheme: Scheme, set: KeySet, core: Verifier) {
    super(scheme, 'public', core.backend, { set, core });
  }

  /** Any bytes as the signature give `true` or `false`, never an error. */
  verify(signature: Bytes, message: Message, options?: VerifyOptions, ...rest: []): boolean {
    checkOptions(options, VERIFY_OPTIONS, rest);
    const context = contextOf(options);
    const item = { signature: toSignature(signature), message: messageOf(message), context };
    return inside(this, 'public').core.verify(item);
  }

  /**
   * One verdict for each item. `context` is that of the items that have none of their own. Sets
   * with a large matrix read it once for several signatures.
   */
  verifyBatch(items: readonly BatchItem[], options?: VerifyOptions, ...rest: []): boolean[] {
    checkOptions(options, VERIFY_OPTIONS, rest);
    const batch = readBatch(items, contextOf(options));
    return inside(this, 'public').core.verifyBatch(batch);
  }

  /** Like `verify`, for a message of any length, in constant memory. */
  verifyStream(
    signature: Bytes,
    source: StreamSource,
    options?: VerifyOptions & TaskOptions,
    ...rest: []
  ): Promise<boolean> {
    const key = () => inside(this, 'public');
    return hashStream(source, key, () => {
      const task = checkTask(options, [...VERIFY_OPTIONS, ...TASK_OPTIONS], rest);
      const context = contextOf(options);
      const bytes = toSignature(signature);
      const fits = bytes.length > 0 && bytes.length <= this.scheme.sizes.signature;
      return [key().core.verifying(new Uint8Array(fits ? bytes : []), context), task];
    });
  }

  export<Format extends KeyFormat>(format: Format): Exported[Format];
  export(format: KeyFormat, options?: object, ...rest: []): unknown {
    checkOptions(options, NO_OPTIONS, rest);
    const { set, core } = inside(this, 'public');
    return exportPublic(set, core, format);
  }
}

/** @internal The arguments of `sign`, and who is to sign them. */
export function readSigning(key: PrivateKey, message: unknown, options: SignOptions | undefined) {
  const context = contextOf(options);
  const hedged = isHedged(inside(key, 'private').set, options);
  const item = { message: messageOf(message), context };
  return { signer: inside(key, 'private').core, item, hedged };
}

export class PrivateKey extends Key<'private'> {
  readonly publicKey: PublicKey;

  /** @internal */
  constructor(scheme: Scheme, set: KeySet, core: Signer) {
    super(scheme, 'private', core.verifier.backend, { set, core });
    this.publicKey = new PublicKey(scheme, set, core.verifier);
  }

  sign(message: Message, options?: SignOptions, ...rest: []): Uint8Array<ArrayBuffer> {
    checkOptions(options, SIGN_OPTIONS, rest);
    const { signer, item, hedged } = readSigning(this, message, options);
    return signer.sign(item, hedged).slice();
  }

  /** Like `sign`, for a message of any length, in constant memory. */
  signStream(
    source: StreamSource,
    options?: SignOptions & TaskOptions,
    ...rest: []
  ): Promise<Uint8Array<ArrayBuffer>> {
    return hashStream(
      source,
      () => inside(this, 'private'),
      () => {
        const task = checkTask(options, [...SIGN_OPTIONS, ...TASK_OPTIONS], rest);
        const { signer, item, hedged } = readSigning(this, '', options);
        const { absorb, finish } = signer.signing(item.context, hedged);
        return [{ absorb, finish: () => finish().slice() }, task];
      },
    );
  }

  /** A raw private key is its 32-byte seed. */
  export<Format extends KeyFormat>(format: Format): Exported[Format];
  /** Encrypted PKCS#8. */
  export<Format extends 'der' | 'pem'>(
    format: Format,
    options: { passphrase: Message },
  ): Promise<Exported[Format]>;
  export(format: KeyFormat, options?: { passphrase?: Message }, ...rest: []): unknown {
    checkOptions(options, ['passphrase'], rest);
    const passphrase = options?.passphrase;
    const { set, core } = inside(this, 'private');
    // A passphrase that is named but undefined is an error, never a reason to write in the clear.
    if (options && 'passphrase' in options) return exportEncrypted(set, core, format, passphrase);
    return exportPrivate(set, core, format);
  }
}

/** @internal */
export function pairOf(scheme: Scheme, set: KeySet, signer: Signer): KeyPair {
  const privateKey = new PrivateKey(scheme, set, signer);
  return { privateKey, publicKey: privateKey.publicKey };
}
