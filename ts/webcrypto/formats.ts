// The draft's Import Key and Export Key. Each format takes its own encoding and no other, whereas
// the schemes' imports take whatever they recognise.
import { SEED_BYTES } from '../generated/abi.ts';
import type { KeyType } from '../key-files/types.ts';
import type { Scheme } from '../keys/keys.ts';
import { inside } from '../keys/keys.ts';
import { setOf } from '../keys/scheme.ts';
import { LatticeError, notImported } from '../runtime/errors.ts';
import { checkUsages, type Slots, toCryptoKey, USAGE_OF } from './crypto-key.ts';

interface BinaryFormat {
  type: KeyType;
  encoding: 'raw' | 'der';
  fits(bytes: Uint8Array, scheme: Scheme): boolean | Promise<boolean>;
}

/** The header of every ML-DSA SubjectPublicKeyInfo. No certificate is that short. */
const SPKI_HEADER_BYTES = 22;

/** The package's own import would also take text, raw keys, BER and older forms. */
async function isStandardPkcs8(bytes: Uint8Array, scheme: Scheme): Promise<boolean> {
  const { isStrictPkcs8 } = await import('../keys/from-file.ts').catch(notImported);
  return isStrictPkcs8(setOf(scheme), bytes);
}

const BINARY: Record<string, BinaryFormat | undefined> = {
  'raw-public': {
    type: 'public',
    encoding: 'raw',
    fits: (bytes, { sizes }) => bytes.length === sizes.publicKey,
  },
  'raw-seed': {
    type: 'private',
    encoding: 'raw',
    fits: (bytes) => bytes.length === SEED_BYTES,
  },
  spki: {
    type: 'public',
    encoding: 'der',
    fits: (bytes, { sizes }) => bytes.length === SPKI_HEADER_BYTES + sizes.publicKey,
  },
  pkcs8: {
    type: 'private',
    encoding: 'der',
    fits: isStandardPkcs8,
  },
};

export const dataError = (message: string) => new DOMException(message, 'DataError');

function binaryFormat(format: string): BinaryFormat {
  const found = BINARY[format];
  if (found) return found;
  throw new DOMException(
    `ML-DSA keys have no '${format}' format. Use ${Object.keys(BINARY).join(', ')} or jwk.`,
    'NotSupportedError',
  );
}

interface AkpJwk extends JsonWebKey {
  pub?: string;
  priv?: string;
}

function checkJwk({ use, key_ops: ops, ext }: AkpJwk, extractable: boolean, usages: string[]) {
  if (usages.length > 0 && use !== undefined && use !== 'sig') {
    throw dataError('The JWK is not for signatures: its "use" is not "sig".');
  }
  if (ops !== undefined) {
    if (!Array.isArray(ops)) throw new TypeError('The "key_ops" of a JWK must be a list.');
    if (new Set(ops).size < ops.length || !usages.every((usage) => ops.includes(usage))) {
      throw dataError('The "key_ops" of the JWK must list each usage that is asked for, once.');
    }
  }
  if (extractable && ext !== undefined && !ext) {
    throw dataError('The JWK has "ext": false, so it cannot be imported as extractable.');
  }
}

async function load(scheme: Scheme, type: KeyType, data: Uint8Array | AkpJwk, isSeed = false) {
  try {
    if (type === 'public') return await scheme.importPublicKey(data);
    // The draft takes any bytes as a seed, where the scheme's import would refuse text.
    if (isSeed) return (await scheme.generateKeyPair({ seed: data as Uint8Array })).privateKey;
    const key = await scheme.importPrivateKey(data);
    if (inside(key, 'private').core.seed) return key;
    key.dispose();
    throw new DOMException('The key is in expanded form, without its seed.', 'NotSupportedError');
  } catch (error) {
    if (!(error instanceof LatticeError)) throw error;
    const engine = error.code === 'WASM_UNAVAILABLE' || error.code === 'OUT_OF_MEMORY';
    throw engine ? error : dataError(error.message);
  }
}

export async function importKey(
  format: string,
  data: Uint8Array | AkpJwk,
  scheme: Scheme,
  extractable: boolean,
  usages: string[],
): Promise<CryptoKey> {
  const checkType = (type: KeyType) => checkUsages(usages, [USAGE_OF[type]], `A ${type} key`);
  if (data instanceof Uint8Array) {
    const { type, fits } = binaryFormat(format);
    checkType(type);
    if (!(await fits(data, scheme)))
      throw dataError(`The data is not an ${scheme.name} key in ${format}.`);
    return toCryptoKey(await load(scheme, type, data, format === 'raw-seed'), extractable, usages);
  }
  const { kty, alg, pub, priv } = data;
  const type = priv === undefined ? 'public' : 'private';
  checkType(type);
  checkJwk(data, extractable, usages);
  return toCryptoKey(await load(scheme, type, { kty, alg, pub, priv }), extractable, usages);
}

export function exportKey(format: string, slots: Slots): ArrayBuffer | AkpJwk {
  const { key, extractable, usages } = slots;
  if (!extractable) throw new DOMException('The key is not extractable.', 'InvalidAccessError');
  if (format === 'jwk') return { key_ops: [...usages], ext: true, ...key.export('jwk') };
  const { type, encoding } = binaryFormat(format);
  if (key.type === type) return key.export(encoding).buffer;
  throw new DOMException(`The format '${format}' is for ${type} keys.`, 'InvalidAccessError');
}
