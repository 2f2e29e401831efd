// The classical half, which the RFC calls traditional, and its calls of crypto.subtle.
import { fromHex } from '@exodus/bytes/hex.js';
import { contentOf, membersOf, parseDer } from '../key-files/asn1.ts';
import { element, INTEGER, join, OCTET_STRING, type Pieces, sequence } from '../key-files/der.ts';
import { LatticeError } from '../runtime/errors.ts';
import { subtleFor } from '../runtime/subtle.ts';

export type Octets = Uint8Array<ArrayBuffer>;

/** By way of a buffer, for the reason in key-files/base64.ts. */
export const ofHex = (hex: string) => new Uint8Array(fromHex(hex, 'arraybuffer'));

export interface TraditionalKey<Key = unknown> {
  /** What its algorithm computes with, such as a CryptoKey. */
  key: Key;
  encoded: Octets;
}

export interface TraditionalPair<Key = unknown> {
  publicKey: TraditionalKey<Key>;
  privateKey: TraditionalKey<Key>;
}

/** One algorithm. It keeps the bytes that it is given, or else wipes them. */
export interface Operations<Key = unknown> {
  generate(): Promise<TraditionalPair<Key>>;
  importPublic(encoded: Octets): Promise<TraditionalKey<Key>>;
  importPrivate(encoded: Octets): Promise<TraditionalPair<Key>>;
  sign(key: TraditionalKey<Key>, message: Octets): Promise<Octets>;
  /** Rejects only if the runtime lacks the algorithm. */
  verify(
    key: TraditionalKey<Key>,
    signature: Uint8Array,
    message: Octets,
  ): boolean | Promise<boolean>;
}

/** One algorithm, with the encodings of the RFC's section 4. */
export interface Traditional<Key = unknown> extends Operations<Key> {
  publicBytes: number;
  /** The length that a public key would have as a compressed point, which the RFC forbids. */
  compressedBytes?: number;
  privateBytes: readonly number[];
  signatureBytes: { least: number; most: number };
}

export const subtle = () => subtleFor('Composite keys');

/** crypto.subtle refuses memory that is shared or resizable. */
export const isPlain = (bytes: Uint8Array): bytes is Octets =>
  bytes.buffer instanceof ArrayBuffer && !Reflect.get(bytes.buffer, 'resizable');

const subtleLacks = (what: string, cause: unknown) =>
  new LatticeError(
    'UNSUPPORTED',
    `This runtime's crypto.subtle lacks ${what}. Use a newer one, or another composite set.`,
    { cause },
  );

export const badHalf = (name: string, fault: string, cause?: unknown) =>
  new LatticeError(
    'INVALID_KEY',
    `The ${name} half of the key ${fault}. Check that the key is whole, and of this set.`,
    { cause },
  );

export const isCompressed = (point: Uint8Array) => point[0] === 2 || point[0] === 3;

export const compressedPoint = () =>
  new LatticeError(
    'INVALID_KEY',
    'The ECDSA half of the key has a compressed point, which RFC 10073 forbids. Have its maker export the key with the point uncompressed.',
  );

type Settings = Algorithm & Record<string, unknown>;

/** The calls of crypto.subtle for one algorithm, with our errors. */
export function platform(name: string, algorithm: Settings, signing = algorithm) {
  /** A runtime may make or import keys that it can then neither export nor use. */
  function checkSupport(cause: unknown): void {
    if ((cause as Error)?.name === 'NotSupportedError') throw subtleLacks(name, cause);
  }

  return {
    /** `secret` is the `privateKey` of the new key's PKCS#8, for the caller to wipe. */
    async generate(parameters?: object) {
      const lacking = (cause: unknown) => Promise.reject(subtleLacks(name, cause));
      const pair = (await subtle()
        .generateKey({ ...algorithm, ...parameters }, true, ['sign', 'verify'])
        .catch(lacking)) as CryptoKeyPair;
      const pkcs8 = new Uint8Array(
        await subtle().exportKey('pkcs8', pair.privateKey).catch(lacking),
      );
      const secret = contentOf(membersOf(parseDer(pkcs8), 5)[2], OCTET_STRING).slice();
      pkcs8.fill(0);
      return { pair, secret };
    },

    async load(format: 'raw' | 'spki' | 'pkcs8', pieces: Pieces, usage: KeyUsage) {
      const importer = subtle();
      const bytes = join(pieces);
      try {
        return await importer.importKey(format, bytes, algorithm, true, [usage]);
      } catch (cause) {
        checkSupport(cause);
        throw badHalf(name, 'is refused by crypto.subtle', cause);
      } finally {
        bytes.fill(0);
      }
    },

    async sign({ key }: TraditionalKey<CryptoKey>, message: Octets) {
      try {
        return new Uint8Array(await subtle().sign(signing, key, message));
      } catch (cause) {
        checkSupport(cause);
        throw cause;
      }
    },

    // Some runtimes throw for a signature that is out of range.
    verify: ({ key }: TraditionalKey<CryptoKey>, signature: Uint8Array, message: Octets) =>
      subtle()
        .verify(signing, key, isPlain(signature) ? signature : new Uint8Array(signature), message)
        .catch((cause) => {
          checkSupport(cause);
          return false;
        }),
  };
}

export const pkcs8Of = (algorithm: Pieces, privateKey: Pieces) =>
  sequence(element(INTEGER, [0]), algorithm, element(OCTET_STRING, ...privateKey));

export const rawOf = async (publicKey: CryptoKey) =>
  new Uint8Array(await subtle().exportKey('raw', publicKey));

export const pairFrom = (keys: CryptoKeyPair, publicKey: Octets, privateKey: Octets) => ({
  publicKey: { key: keys.publicKey, encoded: publicKey },
  privateKey: { key: keys.privateKey, encoded: privateKey },
});

/** What a new private key signs, to be matched with its public key. It is no composite message. */
export const PROBE = /* @__PURE__ */ new Uint8Array(1);
