// Our side of each method of crypto.subtle. `claims` says whether a call is for us, and `run` is
// given the runtime's own method and then the call's arguments.
import type { PrivateKey, PublicKey, Scheme } from '../keys/keys.ts';
import {
  contextOf,
  nameOf,
  schemeOf,
  toBuffer,
  toFormat,
  toKeyData,
  toUsages,
} from './arguments.ts';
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

function keyFor(usage: 'sign' | 'verify', algorithm: unknown, cryptoKey: unknown) {
  const slots = slotsOf(cryptoKey);
  if (!slots && !(cryptoKey instanceof CryptoKey)) throw new TypeError('Expected a CryptoKey.');
  const name = nameOf(algorithm);
  if (slots?.key.scheme.name !== name) throw invalidAccess('The key is of another algorithm.');
  if (!slots.usages.includes(usage)) throw invalidAccess(`The key lacks the usage '${usage}'.`);
  return slots.key;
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
  sign: {
    claims: claimsSigning,
    run(_, algorithm, cryptoKey, data) {
      const [message, context] = [toBuffer(data, 'The data'), contextOf(algorithm)];
      const key = keyFor('sign', algorithm, cryptoKey) as PrivateKey;
      return key.sign(message, { context }).buffer;
    },
  },

  verify: {
    claims: claimsSigning,
    run(_, algorithm, cryptoKey, signature, data) {
      const bytes = toBuffer(signature, 'The signature');
      const [message, context] = [toBuffer(data, 'The data'), contextOf(algorithm)];
      const key = keyFor('verify', algorithm, cryptoKey) as PublicKey;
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
