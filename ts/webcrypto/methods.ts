// Our side of each method of crypto.subtle. `claims` says whether a call is for us, and `run` is
// given the runtime's own method and then the call's arguments.
import type { PrivateKey, PublicKey, Scheme } from '../keys/keys.ts';
import { contextOf, schemeOf, toBuffer, toFormat, toKeyData, toUsages } from './arguments.ts';
import { checkUsages, type Slots, slotsOf, toCryptoKey } from './crypto-key.ts';
import { exportKey, importKey } from './formats.ts';
import { unwrap, wrap } from './wrapping.ts';

export type Native = (...args: unknown[]) => Promise<unknown>;

export interface Method {
  claims(args: unknown[]): unknown;
  run(native: Native, ...args: unknown[]): unknown;
}

/** Whether the runtime turns out to have a set itself, though it did not say so. */
export type IsNative = (scheme: Scheme) => Promise<boolean>;

const invalidAccess = (message: string) => new DOMException(message, 'InvalidAccessError');

/** An ML-DSA key that is not ours is the runtime's, and so is the call. */
const claimsSigning = ([algorithm, key]: unknown[]) =>
  slotsOf(key) || (schemeOf(algorithm) && !schemeOf(Object(key).algorithm));

function keyFor(usage: 'sign' | 'verify', scheme: Scheme, cryptoKey: unknown) {
  const slots = slotsOf(cryptoKey);
  if (!slots && !(cryptoKey instanceof CryptoKey)) throw new TypeError('Expected a CryptoKey.');
  if (slots?.key.scheme !== scheme) throw invalidAccess('The key is of another algorithm.');
  if (!slots.usages.includes(usage)) throw invalidAccess(`The key lacks the usage '${usage}'.`);
  return slots.key;
}

/** Only the runtime knows what is wrong with its algorithms. It is asked with a key that fits none. */
async function refuseAlgorithm(native: Native, algorithm: unknown, ...data: unknown[]) {
  const misfit = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 128 }, false, [
    'encrypt',
  ]);
  await native(algorithm, misfit, ...data).catch((error) => {
    if (error.name !== 'InvalidAccessError') throw error;
  });
  throw invalidAccess('The key is of another algorithm.');
}

async function importCopy(...args: Parameters<typeof importKey>): Promise<CryptoKey> {
  const [, data] = args;
  try {
    return await importKey(...args);
  } finally {
    if (data instanceof Uint8Array) data.fill(0);
  }
}

export const methods = (isNative: IsNative): Record<string, Method> => ({
  // The algorithm is read before the data, which its getters may change.
  sign: {
    claims: claimsSigning,
    run(native, algorithm, cryptoKey, data) {
      const scheme = schemeOf(algorithm);
      if (!scheme) return refuseAlgorithm(native, algorithm, data);
      const [context, message] = [contextOf(algorithm), toBuffer(data, 'The data')];
      const key = keyFor('sign', scheme, cryptoKey) as PrivateKey;
      return key.sign(message, { context }).buffer;
    },
  },

  verify: {
    claims: claimsSigning,
    run(native, algorithm, cryptoKey, signature, data) {
      const scheme = schemeOf(algorithm);
      if (!scheme) return refuseAlgorithm(native, algorithm, signature, data);
      const context = contextOf(algorithm);
      const [bytes, message] = [toBuffer(signature, 'The signature'), toBuffer(data, 'The data')];
      const key = keyFor('verify', scheme, cryptoKey) as PublicKey;
      return key.verify(bytes, message, { context });
    },
  },

  generateKey: {
    claims: ([algorithm]) => schemeOf(algorithm),
    async run(native, algorithm, extractable, wanted) {
      const [scheme, usages] = [schemeOf(algorithm) as Scheme, toUsages(wanted)];
      if (await isNative(scheme)) return native(algorithm, extractable, usages);
      checkUsages(usages, ['sign', 'verify'], 'An ML-DSA key');
      const { privateKey, publicKey } = await scheme.generateKeyPair();
      return {
        publicKey: toCryptoKey(publicKey, true, usages),
        privateKey: toCryptoKey(privateKey, !!extractable, usages),
      };
    },
  },

  importKey: {
    claims: ([, , algorithm]) => schemeOf(algorithm),
    async run(native, named, keyData, algorithm, extractable, wanted) {
      const [scheme, usages] = [schemeOf(algorithm) as Scheme, toUsages(wanted)];
      const format = toFormat(named);
      const data = toKeyData(format, keyData);
      if (await isNative(scheme)) return native(format, data, algorithm, extractable, usages);
      return importCopy(format, data, scheme, !!extractable, usages);
    },
  },

  exportKey: {
    claims: ([, key]) => slotsOf(key),
    run: (_, format, key) => exportKey(toFormat(format), slotsOf(key) as Slots),
  },

  getPublicKey: {
    claims: ([key]) => slotsOf(key),
    run(_, cryptoKey, wanted) {
      const [{ key }, usages] = [slotsOf(cryptoKey) as Slots, toUsages(wanted)];
      if (key.type !== 'private') throw invalidAccess('getPublicKey takes a private key.');
      checkUsages(usages, ['verify'], 'A public key');
      return toCryptoKey(key.publicKey, true, usages);
    },
  },

  wrapKey: {
    claims: ([, key]) => slotsOf(key),
    run(_, format, key, wrappingKey: CryptoKey, algorithm: AlgorithmIdentifier) {
      return wrap(exportKey(toFormat(format), slotsOf(key) as Slots), wrappingKey, algorithm);
    },
  },

  unwrapKey: {
    claims: ([, , , , algorithm]) => schemeOf(algorithm),
    async run(native, named, wrapped: BufferSource, key: CryptoKey, cipher: Algorithm, ...rest) {
      const [algorithm, extractable, wanted] = rest;
      const [scheme, usages] = [schemeOf(algorithm) as Scheme, toUsages(wanted)];
      const format = toFormat(named);
      const data = await unwrap(format, wrapped, key, cipher);
      if (await isNative(scheme)) return native(format, wrapped, key, cipher, ...rest);
      return importCopy(format, data, scheme, !!extractable, usages);
    },
  },
});
