// ML-DSA with the calls of @noble/post-quantum/ml-dsa.js, and so with no await.
import { SEED_BYTES } from '../generated/abi.ts';
import { ML_DSA_44, ML_DSA_65, ML_DSA_87 } from '../generated/modules/ml-dsa.sync.ts';
import { join } from '../key-files/der.ts';
import { contextOf } from '../keys/options.ts';
import type { Signable } from '../keys/signer.ts';
import { invalidArgument } from '../runtime/arguments.ts';
import { sameBytes } from '../runtime/bytes.ts';
import { LatticeError } from '../runtime/errors.ts';
import { freshBytes } from '../runtime/random.ts';
import { bytesOf, optionsOf, SIGN_OPTIONS, VERIFY_OPTIONS } from './arguments.ts';
import { SyncEngine, type SyncRecord } from './engine.ts';
import type { Signer } from './types.ts';

/** A function of @noble/hashes, such as `sha512`. */
export interface Hash {
  (message: Uint8Array): Uint8Array;
  outputLen: number;
  oid?: Uint8Array;
  create: unknown;
}

export interface DSA extends Signer {
  readonly securityLevel: number;
  /** HashML-DSA. Its signatures are not those of `sign`. */
  prehash(hash: Hash): Signer;
}

/** How the DER of each of NIST's identifiers of a hash begins. One more byte names the hash. */
const HASH_ARC = [6, 9, 0x60, 0x86, 0x48, 1, 0x65, 3, 4, 2];
/** FIPS 204 fixes the output lengths of SHAKE128 and SHAKE256. */
const SHAKE_BYTES: Record<number, number> = { 11: 32, 12: 64 };

/** From a message to what is signed in its place. */
type Represent = (message: Uint8Array) => Pick<Signable, 'message' | 'form'>;

function prehashWith(hash: Hash, securityLevel: number): Represent {
  const isHash = typeof hash === 'function' && typeof hash.create === 'function' && hash.oid;
  const oid = isHash ? bytesOf(hash.oid, 'hash.oid').slice() : [];
  if (!sameBytes(oid.slice(0, HASH_ARC.length), HASH_ARC)) {
    throw invalidArgument('The hash', 'a SHA-2, SHA-3 or SHAKE function of @noble/hashes', hash);
  }
  const { outputLen } = hash;
  const fixed = SHAKE_BYTES[oid[HASH_ARC.length]] ?? outputLen;
  if (outputLen !== fixed || !(4 * outputLen >= securityLevel)) {
    const wanted = outputLen === fixed ? `at least ${securityLevel / 4}` : fixed;
    const message = `The hash must give ${wanted} bytes for this set, not ${outputLen}.`;
    throw new LatticeError('INVALID_ARGUMENT', message);
  }
  return (message) => ({
    message: join([oid, bytesOf(hash(message), 'The digest', outputLen)]),
    form: 'prehashed',
  });
}

const copyOfSeed = (value: unknown, what: string) => bytesOf(value, what, SEED_BYTES).slice();

/** FIPS 204's rnd, in a copy. It is undefined where it is all zeros. */
function rndOf(extraEntropy: unknown): Uint8Array | undefined {
  if (extraEntropy === undefined) return freshBytes();
  return extraEntropy === false ? undefined : copyOfSeed(extraEntropy, 'extraEntropy');
}

function mlDsa(record: SyncRecord, securityLevel: number): DSA {
  const engine = new SyncEngine(record);
  const lengths = Object.freeze({ ...record.sizes, seed: SEED_BYTES, signRand: SEED_BYTES });

  function signer(type: string, represent: Represent) {
    const itemOf = (message: unknown, context: unknown): Signable => ({
      context:
        context === undefined ? context : contextOf({ context: bytesOf(context, 'context') }),
      ...represent(bytesOf(message, 'The message')),
    });
    return {
      info: Object.freeze({ type }),
      securityLevel,
      lengths,
      keygen: (seed) => engine.keygen(seed === undefined ? seed : copyOfSeed(seed, 'The seed')),
      getPublicKey: (secretKey) => engine.getPublicKey(secretKey),

      sign(message, secretKey, options) {
        const { context, extraEntropy } = optionsOf(options, SIGN_OPTIONS);
        const item = itemOf(message, context);
        return engine.sign(item, engine.secretKeyOf(secretKey), rndOf(extraEntropy));
      },

      verify(signature, message, publicKey, options) {
        const item = itemOf(message, optionsOf(options, VERIFY_OPTIONS).context);
        const signed = {
          ...item,
          signature: bytesOf(signature, 'The signature', lengths.signature),
        };
        return engine.verify(signed, engine.publicKeyOf(publicKey));
      },
    } satisfies Omit<DSA, 'prehash'>;
  }

  return Object.freeze({
    ...signer('ml-dsa', (message) => ({ message })),
    prehash: (hash: Hash) => Object.freeze(signer('hashml-dsa', prehashWith(hash, securityLevel))),
  });
}

export const ml_dsa44: DSA = /* @__PURE__ */ mlDsa(ML_DSA_44, 128);
export const ml_dsa65: DSA = /* @__PURE__ */ mlDsa(ML_DSA_65, 192);
export const ml_dsa87: DSA = /* @__PURE__ */ mlDsa(ML_DSA_87, 256);
