/// <reference lib="esnext.disposable" preserve="true" />
// The key objects, the same for every scheme.
import { base64url } from '../key-files/write.ts';
import {
  type Bytes,
  checkOptions,
  invalidArgument,
  type Message,
  NO_OPTIONS,
} from '../runtime/arguments.ts';
import { sameBytes } from '../runtime/bytes.ts';
import { keyDisposed, LatticeError, notImported } from '../runtime/errors.ts';
import { checkTask, TASK_OPTIONS, type TaskOptions } from '../runtime/task.ts';
import { readBatch } from './batch.ts';
import { exportEncrypted, exportPrivate, exportPublic } from './export.ts';
import {
  contextOf,
  copyOfSignature,
  messageOf,
  SIGN_OPTIONS,
  signingOptions,
  toSignature,
  VERIFY_OPTIONS,
} from './options.ts';
import type { AnySet, KeySet } from './set.ts';
import type { PrivateCore, PublicCore, Signer, Verifier } from './signer.ts';
import { hashStream } from './stream.ts';
import type {
  Backend,
  BatchItem,
  Exported,
  Features,
  GenerateOptions,
  ImportOptions,
  ImportPublicOptions,
  KeyData,
  KeyFormat,
  PrivateFormat,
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
  readonly features: Features;
  generateKeyPair(options?: GenerateOptions): Promise<KeyPair & Disposable>;
  /** Raw bytes, DER, PEM or JWK. */
  importPublicKey(data: KeyData, options?: ImportPublicOptions): Promise<PublicKey>;
  /** A raw key, an expanded ML-DSA key, DER, PEM or JWK. */
  importPrivateKey(data: KeyData, options?: ImportOptions): Promise<PrivateKey>;
  /** One verdict for each item. A `context` here is that of every item, and none may name another. */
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
export interface Inside<Core = Signer | Verifier, Of = KeySet> {
  readonly set: Of;
  readonly core: Core;
  /** Those that hold copies of the key, or what was made from it. They hear of its disposal. */
  dependants?: Set<() => void>;
}

/** @internal Throws for anything but a key of the given type that is not disposed. */
export let insideAny: {
  (key: unknown, type: 'public'): Inside<PublicCore, AnySet>;
  (key: unknown, type: 'private'): Inside<PrivateCore, AnySet>;
};

/** @internal Where the symbol is missing, compilers of `using` look for this registered one. */
export const DISPOSE: symbol = Symbol.dispose ?? Symbol.for('Symbol.dispose');

/**
 * @internal Deep comparisons, such as those of `assert` and Jest, see only enumerable own properties.
 * So every key has one of this name: a getter, which costs nothing until it is read, under a symbol,
 * which JSON leaves out.
 */
export const IDENTITY = Symbol('identity');
let identity: PropertyDescriptor;

/** @internal */
type Parts = Inside<PrivateCore | PublicCore, AnySet>;

abstract class Key<Type extends 'public' | 'private', Of> {
  readonly scheme: Of;
  readonly type: Type;
  /** The build of the WebAssembly that this key runs on. */
  readonly backend: Backend;
  #inside: Parts | undefined;
  #disposed = false;

  /** @internal */
  constructor(scheme: Of, type: Type, backend: Backend, parts: Parts) {
    this.scheme = scheme;
    this.type = type;
    this.backend = backend;
    this.#inside = parts;
    Object.defineProperty(this, IDENTITY, identity);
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

  /** @internal It stands for a static block, which Safari lacks before 16.4. */
  static initialize(): void {
    Key.prototype[DISPOSE as typeof Symbol.dispose] = Key.prototype.dispose;

    identity = {
      enumerable: true,
      get(this: object) {
        const core = #inside in this && this.#inside?.core;
        // A disposed key is like no other.
        return core ? base64url(('verifier' in core ? core.verifier : core).identify()) : Symbol();
      },
    };

    insideAny = (key: unknown, type: string) => {
      if (typeof key !== 'object' || key === null || !(#inside in key)) {
        throw invalidArgument('The key', `a ${type} key object of this package`, key);
      }
      if (key.type !== type) {
        throw new LatticeError(
          'WRONG_KEY_TYPE',
          `This needs a ${type} key, not a ${key.type} one.`,
        );
      }
      if (!key.#disposed) return key.#inside as Inside<PrivateCore & PublicCore, AnySet>;
      throw keyDisposed();
    };
  }
}

Key.initialize();

/** @internal Throws for a composite key too. */
export function inside(key: unknown, type: 'public'): Inside<Verifier>;
/** @internal */
export function inside(key: unknown, type: 'private'): Inside<Signer>;
export function inside(key: unknown, type: 'public' | 'private'): unknown {
  const parts = insideAny(key, type as 'public');
  parts.set.refuse?.();
  return parts;
}

/** What every public key has, a composite one too. */
export abstract class AnyPublicKey<Of, Formats extends KeyFormat> extends Key<'public', Of> {
  export<Format extends Formats>(format: Format): Exported[Format];
  export(format: KeyFormat, options?: object, ...rest: []): unknown {
    checkOptions(options, NO_OPTIONS, rest);
    const { set, core } = insideAny(this, 'public');
    return exportPublic(set, core, format);
  }

  /** Whether `other` is a public key of the same set, with the same bytes. */
  equals(other: AnyPublicKey<unknown, never>): boolean;
  equals(other: unknown, options?: object, ...rest: []): boolean {
    checkOptions(options, NO_OPTIONS, rest);
    const [ours, theirs] = [insideAny(this, 'public'), insideAny(other, 'public')];
    // The first is copied, since both may be borrowed from one place.
    return ours.set === theirs.set && sameBytes(ours.core.encode().slice(), theirs.core.encode());
  }

  /** SHA-256 of the key's DER, in lower-case hex. */
  fingerprint(): Promise<string>;
  async fingerprint(options?: object, ...rest: []): Promise<string> {
    checkOptions(options, NO_OPTIONS, rest);
    const der = this.export('der' as Formats) as Exported['der'];
    return (await import('./fingerprint.ts').catch(notImported)).fingerprintOf(der);
  }
}

/** What every private key has, a composite one too. */
export abstract class AnyPrivateKey<Of, Formats extends KeyFormat> extends Key<'private', Of> {
  /** A raw private key is its 32-byte seed, in a set that has one. */
  export<Format extends Formats>(format: Format): Exported[Format];
  /** FIPS 204's long private key, which only ML-DSA has. */
  export(this: PrivateKey, format: 'expanded'): Uint8Array<ArrayBuffer>;
  /** Encrypted PKCS#8. */
  export<Format extends 'der' | 'pem'>(
    format: Format,
    options: { passphrase: Message },
  ): Promise<Exported[Format]>;
  export(format: PrivateFormat, options?: { passphrase?: Message }, ...rest: []): unknown {
    checkOptions(options, ['passphrase'], rest);
    const passphrase = options?.passphrase;
    const { set, core } = insideAny(this, 'private');
    // A passphrase that is named but undefined is an error, never a reason to write in the clear.
    if (options && 'passphrase' in options) return exportEncrypted(set, core, format, passphrase);
    return exportPrivate(set, core, format);
  }
}

export class PublicKey extends AnyPublicKey<Scheme, KeyFormat> {
  /** @internal */
  constructor(scheme: Scheme, set: KeySet, core: Verifier) {
    super(scheme, 'public', core.backend, { set, core });
  }

  /** Any bytes as the signature give `true` or `false`, never an error. */
  verify(signature: Bytes, message: Message, options?: VerifyOptions, ...rest: []): boolean {
    checkOptions(options, VERIFY_OPTIONS, rest);
    const context = contextOf(options, inside(this, 'public').set);
    const item = { signature: toSignature(signature), message: messageOf(message), context };
    return inside(this, 'public').core.verify(item);
  }

  /**
   * One verdict for each item. A `context` here is that of every item, and none may name another.
   * Sets with a large matrix read it once for several signatures.
   */
  verifyBatch(items: readonly BatchItem[], options?: VerifyOptions, ...rest: []): boolean[] {
    checkOptions(options, VERIFY_OPTIONS, rest);
    const batch = readBatch(inside(this, 'public').set, items, options);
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
      const context = contextOf(options, key().set);
      const copy = copyOfSignature(toSignature(signature), this.scheme.sizes);
      return [key().core.verifying(copy, context), task];
    });
  }
}

/** @internal The arguments of `sign`, and who is to sign them. */
export function readSigning(key: PrivateKey, message: unknown, options: SignOptions | undefined) {
  const { context, hedged } = signingOptions(inside(key, 'private').set, options);
  const item = { message: messageOf(message), context };
  return { signer: inside(key, 'private').core, item, hedged };
}

export class PrivateKey extends AnyPrivateKey<Scheme, KeyFormat> {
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
}

/** @internal */
export function pairOf<Private extends { dispose(): void; publicKey: { dispose(): void } }>(
  privateKey: Private,
) {
  const publicKey: Private['publicKey'] = privateKey.publicKey;
  const pair = { privateKey, publicKey };
  const value = () => {
    privateKey.dispose();
    publicKey.dispose();
  };
  // Not enumerable, so that a pair prints and compares as a plain object.
  return Object.defineProperty(pair, DISPOSE, { value }) as typeof pair & Disposable;
}
