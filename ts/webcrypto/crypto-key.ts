// A stand-in for CryptoKey, which only the runtime can construct.
import { IDENTITY, type PrivateKey, type PublicKey } from '../keys/keys.ts';

export interface Slots {
  readonly key: PublicKey | PrivateKey;
  readonly extractable: boolean;
  readonly usages: readonly string[];
}

const slots = new WeakMap<object, Slots>();

/** Undefined for anything that is not one of our keys. */
export const slotsOf = (cryptoKey: unknown) => slots.get(cryptoKey as object);

/** The one thing that each type of key can do. */
export const USAGE_OF = { public: 'verify', private: 'sign' } as const;

export function checkUsages(usages: string[], allowed: string[], what: string): void {
  const stray = usages.find((usage) => !allowed.includes(usage));
  if (!stray) return;
  throw new DOMException(`${what} cannot ${stray}: only ${allowed.join(' and ')}.`, 'SyntaxError');
}

/** Keeps those of `wanted` that fit the key. */
export function toCryptoKey(key: Slots['key'], extractable: boolean, wanted: string[]): CryptoKey {
  const usages = wanted.includes(USAGE_OF[key.type]) ? [USAGE_OF[key.type]] : [];
  if (key.type === 'private' && usages.length === 0) {
    key.dispose();
    throw new DOMException("A private key needs the usage 'sign'.", 'SyntaxError');
  }
  // These are for show. Every check reads the slots, which no caller can reach.
  const attributes: CryptoKey = Object.create(CryptoKey.prototype, {
    type: { value: key.type },
    extractable: { value: extractable },
    algorithm: { value: { name: key.scheme.name } },
    usages: { value: [...usages] },
    // Node's own way to print a CryptoKey throws for a stand-in, in its later versions.
    [Symbol.for('nodejs.util.inspect.custom')]: {
      value: () => ({
        type: key.type,
        extractable,
        algorithm: attributes.algorithm,
        usages: [...usages],
      }),
    },
    [IDENTITY]: {
      enumerable: true,
      get: () =>
        [key.scheme.name, key.type, extractable, usages, Reflect.get(key, IDENTITY)].join(),
    },
  });
  // structuredClone and IndexedDB refuse a proxy. They would keep a plain object, without its key.
  const cryptoKey = new Proxy(attributes, {});
  slots.set(cryptoKey, { key, extractable, usages });
  return cryptoKey;
}
