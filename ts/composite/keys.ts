// The key objects. They have no `sign` or `verify`: a promise is truthy, so `if (key.verify(…))`
// would accept every signature.

import type { CompositeName } from '../key-files/composite-sets.ts';
import { AnyPrivateKey, AnyPublicKey, insideAny } from '../keys/keys.ts';
import {
  contextOf,
  copyOfSignature,
  messageOf,
  SIGN_OPTIONS,
  signingOptions,
  toSignature,
  VERIFY_OPTIONS,
} from '../keys/options.ts';
import { hashStream } from '../keys/stream.ts';
import type {
  BatchItem,
  Features,
  ImportOptions,
  KeyData,
  Security,
  Sizes,
  StreamSource,
  VerifyOptions,
} from '../keys/types.ts';
import { type Bytes, checkOptions, type Message } from '../runtime/arguments.ts';
import {
  abortable,
  checkTask,
  isPending,
  TASK_OPTIONS,
  type TaskOptions,
} from '../runtime/task.ts';
import type { CompositeSigner, CompositeVerifier } from './combiner.ts';
import type { CompositeSet } from './set.ts';

/** ML-DSA together with a classical signature, as in RFC 10073. */
export interface CompositeScheme<Name extends CompositeName = CompositeName> {
  readonly name: Name;
  /** With ECDSA, signatures vary in length, and `signature` is the most. */
  readonly sizes: Sizes;
  /** `coreSvpBits` is that of the ML-DSA half. */
  readonly security: Security;
  readonly features: Features;
  generateKeyPair(options?: TaskOptions): Promise<CompositeKeyPair & Disposable>;
  /** Raw bytes, DER or PEM. */
  importPublicKey(data: KeyData, options?: TaskOptions): Promise<CompositePublicKey>;
  /** Raw bytes, DER or PEM. */
  importPrivateKey(data: KeyData, options?: ImportOptions): Promise<CompositePrivateKey>;
  /** One verdict for each item. A `context` here is that of every item, and none may name another. */
  verifyBatch(items: readonly CompositeBatchItem[], options?: VerifyOptions): Promise<boolean[]>;
}

export interface CompositeBatchItem extends BatchItem {
  /** A key object, or a raw key. Bytes that are no key give `false`. */
  publicKey: CompositePublicKey | Bytes;
}

export interface CompositeKeyPair {
  privateKey: CompositePrivateKey;
  publicKey: CompositePublicKey;
}

type Formats = 'raw' | 'der' | 'pem';

/** @internal */
export const verifierOf = (key: unknown) => insideAny(key, 'public').core as CompositeVerifier;
const signerOf = (key: unknown) => insideAny(key, 'private').core as CompositeSigner;

/** A call whose key is disposed while it waits fails, as a stream does. */
async function whileUsable<Result>(work: Result | PromiseLike<Result>, checkKey: () => unknown) {
  const result = await work;
  checkKey();
  return result;
}

export class CompositePublicKey extends AnyPublicKey<CompositeScheme, Formats> {
  /** @internal */
  constructor(scheme: CompositeScheme, set: CompositeSet, core: CompositeVerifier) {
    super(scheme, 'public', core.backend, { set, core });
  }

  /** True only if both halves are valid. Any bytes as the signature give `true` or `false`. */
  async verifyAsync(
    signature: Bytes,
    message: Message,
    options?: VerifyOptions,
    ...rest: []
  ): Promise<boolean> {
    checkOptions(options, VERIFY_OPTIONS, rest);
    const context = contextOf(options);
    const key = () => verifierOf(this);
    const bytes = toSignature(signature);
    const made = key().components.representer.ofMessage(messageOf(message), context);
    if (!isPending(made)) return whileUsable(key().verify(bytes, made), key);
    const copy = copyOfSignature(bytes, this.scheme.sizes);
    const representative = await made;
    return whileUsable(key().verify(copy, representative), key);
  }

  /** Like `verifyAsync`, for a message of any length, in constant memory. */
  async verifyStream(
    signature: Bytes,
    source: StreamSource,
    options?: VerifyOptions & TaskOptions,
    ...rest: []
  ): Promise<boolean> {
    const key = () => verifierOf(this);
    return hashStream(source, key, () => {
      const task = checkTask(options, [...VERIFY_OPTIONS, ...TASK_OPTIONS], rest);
      const context = contextOf(options);
      const { representer } = key().components;
      const copy = copyOfSignature(toSignature(signature), this.scheme.sizes);
      const hashing = representer.ofStream(context, (representative) =>
        whileUsable(abortable(key().verify(copy, representative), task.signal), key),
      );
      return [hashing, task];
    });
  }
}

export class CompositePrivateKey extends AnyPrivateKey<CompositeScheme, Formats> {
  readonly publicKey: CompositePublicKey;

  /** @internal */
  constructor(scheme: CompositeScheme, set: CompositeSet, core: CompositeSigner) {
    super(scheme, 'private', core.verifier.backend, { set, core });
    this.publicKey = new CompositePublicKey(scheme, set, core.verifier);
  }

  async signAsync(
    message: Message,
    options?: VerifyOptions,
    ...rest: []
  ): Promise<Uint8Array<ArrayBuffer>> {
    checkOptions(options, SIGN_OPTIONS, rest);
    const { context } = signingOptions(insideAny(this, 'private').set, options);
    const key = () => signerOf(this);
    const made = key().verifier.components.representer.ofMessage(messageOf(message), context);
    const representative = isPending(made) ? await made : made;
    return whileUsable(key().sign(representative), key);
  }

  /** Like `signAsync`, for a message of any length, in constant memory. */
  async signStream(
    source: StreamSource,
    options?: VerifyOptions & TaskOptions,
    ...rest: []
  ): Promise<Uint8Array<ArrayBuffer>> {
    const key = () => signerOf(this);
    return hashStream(source, key, () => {
      const task = checkTask(options, [...SIGN_OPTIONS, ...TASK_OPTIONS], rest);
      const { context } = signingOptions(insideAny(this, 'private').set, options);
      const hashing = key().verifier.components.representer.ofStream(context, (representative) =>
        whileUsable(abortable(key().sign(representative), task.signal), key),
      );
      return [hashing, task];
    });
  }
}
