// Falcon with the calls of @noble/post-quantum/falcon.js, and so with no await.
import {
  FALCON_512,
  FALCON_1024,
  FALCON_PADDED_512,
  FALCON_PADDED_1024,
} from '../generated/modules/falcon.sync.ts';
import { viewOf } from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';
import { freshBytes } from '../runtime/random.ts';
import { bytesOf, checkBytes, optionsOf, SIGN_OPTIONS, VERIFY_OPTIONS } from './arguments.ts';
import { SyncEngine, type SyncRecord } from './engine.ts';
import { attach, detach } from './falcon-attached.ts';
import type { Keys, Output, Signer, SignOptions, VerifyOptions } from './types.ts';

/** A signed message is the message and its signature in one array. */
export interface FalconAttached extends Keys {
  seal(message: Uint8Array, secretKey: Uint8Array, options?: SignOptions): Output;
  /** Gives the message, and throws unless its signature is valid. */
  open(signedMessage: Uint8Array, publicKey: Uint8Array, options?: VerifyOptions): Output;
}

export interface Falcon extends Signer {
  readonly attached: FalconAttached;
}

/** What noble's seed and extraEntropy have. */
const SEED_BYTES = 48;

const OWN_RANDOMNESS = 'takes fresh randomness of its own for every signature';
const LACKS: Record<string, string> = {
  context: 'has no contexts, so put it in the message',
  extraEntropy: OWN_RANDOMNESS,
  random: OWN_RANDOMNESS,
};

function falcon(record: SyncRecord): Falcon {
  const engine = new SyncEngine(record);
  const { name, features, sizes } = record;
  const { signature: signatureBytes, ...keySizes } = sizes;
  const fixed = features.fixedLength ? signatureBytes : undefined;

  function refuseOptions(options: unknown, known: readonly string[]): void {
    for (const [option, value] of Object.entries(optionsOf(options, known))) {
      if (value === undefined) continue;
      throw new LatticeError('UNSUPPORTED', `${name} ${LACKS[option]}. Leave out "${option}".`);
    }
  }

  const keys: Keys = {
    info: Object.freeze({ type: 'falcon' }),
    lengths: Object.freeze({ ...keySizes, seed: SEED_BYTES, signRand: SEED_BYTES }),
    getPublicKey: (secretKey) => engine.getPublicKey(secretKey),
    keygen(seed) {
      if (seed === undefined) return engine.keygen();
      throw new LatticeError(
        'UNSUPPORTED',
        `${name} makes no key from a seed here, since it would not be the key that @noble/post-quantum makes. Call that package's keygen(seed), and use its keys here.`,
      );
    },
  };

  const sign: Signer['sign'] = (message, secretKey, options) => {
    refuseOptions(options, [...SIGN_OPTIONS, 'random']);
    const item = { message: bytesOf(message, 'The message') };
    return engine.sign(item, engine.secretKeyOf(secretKey), freshBytes());
  };

  const verify: Signer['verify'] = (givenSignature, givenMessage, publicKey, options) => {
    refuseOptions(options, VERIFY_OPTIONS);
    if (fixed) bytesOf(givenSignature, 'The signature', fixed);
    else checkBytes(givenSignature, 'The signature');
    checkBytes(givenMessage, 'The message');
    const key = engine.publicKeyOf(publicKey);
    // Here, and only here, noble gives false for an array that is detached.
    const [signature, message] = [viewOf(givenSignature), viewOf(givenMessage)];
    return !!signature && !!message && engine.verify({ signature, message }, key);
  };

  const attached: FalconAttached = {
    ...keys,
    seal(message, secretKey, options) {
      const copy = bytesOf(message, 'The message').slice();
      return attach(sign(copy, secretKey, options), copy, fixed);
    },
    open(signedMessage, publicKey, options) {
      refuseOptions(options, VERIFY_OPTIONS);
      const key = engine.publicKeyOf(publicKey);
      const item = detach(bytesOf(signedMessage, 'The signed message'), fixed);
      if (item && engine.verify(item, key)) return item.message;
      throw new LatticeError('INVALID_SIGNATURE', 'This message has an invalid signature.');
    },
  };

  return Object.freeze({
    ...keys,
    lengths: Object.freeze(fixed ? { ...keys.lengths, signature: fixed } : keys.lengths),
    attached: Object.freeze(attached),
    sign,
    verify,
  });
}

export const falcon512: Falcon = /* @__PURE__ */ falcon(FALCON_512);
export const falcon1024: Falcon = /* @__PURE__ */ falcon(FALCON_1024);
export const falcon512padded: Falcon = /* @__PURE__ */ falcon(FALCON_PADDED_512);
export const falcon1024padded: Falcon = /* @__PURE__ */ falcon(FALCON_PADDED_1024);
