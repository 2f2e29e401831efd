// The sets as RFC 10073 states them, and its Sign and Verify on node:crypto and noble's ML-DSA.
import { createHash, createPublicKey, verify } from 'node:crypto';
import { ml_dsa44, ml_dsa65, ml_dsa87 } from '@noble/post-quantum/ml-dsa.js';
import { compositeSchemes } from 'lattice-signatures/composite';
import stored from '../formats/composite.json' with { type: 'json' };
import { oid, seq, spki } from '../key-files/samples.js';
import { failure } from '../support/sets.js';

const ML_DSA = { 44: ml_dsa44, 65: ml_dsa65, 87: ml_dsa87 };

const fromSpki = (key, ...oids) =>
  createPublicKey({
    key: Buffer.from(spki(key, seq(...oids.map(oid)))),
    format: 'der',
    type: 'spki',
  });
const ecdsa = (curve, hash) => (point, message, signature) =>
  verify(hash, message, fromSpki(point, '1.2.840.10045.2.1', curve), signature);
const eddsa = (curve) => (point, message, signature) =>
  verify(null, message, fromSpki(point, curve), signature);
const rsaWith = (hash, options) => (key, message, signature) =>
  verify(hash, message, { key, format: 'der', type: 'pkcs1', ...options }, signature);
const pss = (saltLength) => ({ padding: 6, saltLength });

const TRADITIONAL = {
  'ECDSA-P256': ecdsa('1.2.840.10045.3.1.7', 'sha256'),
  'ECDSA-P384': ecdsa('1.3.132.0.34', 'sha384'),
  'ECDSA-P521': ecdsa('1.3.132.0.35', 'sha512'),
  'ECDSA-brainpoolP256r1': ecdsa('1.3.36.3.3.2.8.1.1.7', 'sha256'),
  'ECDSA-brainpoolP384r1': ecdsa('1.3.36.3.3.2.8.1.1.11', 'sha384'),
  Ed25519: eddsa('1.3.101.112'),
  Ed448: eddsa('1.3.101.113'),
  'RSA2048-PSS': rsaWith('sha256', pss(32)),
  'RSA3072-PSS': rsaWith('sha256', pss(32)),
  'RSA4096-PSS': rsaWith('sha384', pss(48)),
  'RSA2048-PKCS15': rsaWith('sha256'),
  'RSA3072-PKCS15': rsaWith('sha256'),
  'RSA4096-PKCS15': rsaWith('sha384'),
};

const LABELS = {
  'MLDSA65-ECDSA-brainpoolP256r1-SHA512': 'MLDSA65-ECDSA-BP256-SHA512',
  'MLDSA87-ECDSA-brainpoolP384r1-SHA512': 'MLDSA87-ECDSA-BP384-SHA512',
};

export const sets = Object.values(compositeSchemes).map((scheme) => {
  const { name } = scheme;
  const [, level, classical, hash] = /^MLDSA(\d\d)-(.*)-(SHA\w+)$/.exec(name);
  const mlDsa = ML_DSA[level];
  const label = Buffer.from(`COMPSIG-${LABELS[name] ?? name}`);
  const cut = (bytes, at) => [bytes.subarray(0, at), bytes.subarray(at)].map((b) => Buffer.from(b));
  const set = {
    name,
    scheme,
    label,
    classical,
    plainName: `ML-DSA-${level}`,
    keyHalves: (publicKey) => cut(publicKey.export('raw'), mlDsa.lengths.publicKey),
    halves: (signature) => cut(signature, mlDsa.lengths.signature),
    representative: (message, context = '') =>
      Buffer.concat([
        Buffer.from('CompositeAlgorithmSignatures2025'),
        label,
        Buffer.from([Buffer.byteLength(context)]),
        Buffer.from(context),
        createHash(hash, hash === 'SHAKE256' ? { outputLength: 64 } : {})
          .update(message)
          .digest(),
      ]),
    mlDsaValid: (publicKey, signature, ...signed) =>
      mlDsa.verify(
        set.halves(signature)[0],
        set.representative(...signed),
        set.keyHalves(publicKey)[0],
        { context: label },
      ),
    classicalValid: (publicKey, signature, ...signed) =>
      TRADITIONAL[classical](
        set.keyHalves(publicKey)[1],
        set.representative(...signed),
        set.halves(signature)[1],
      ),
  };
  return set;
});

export const p256 = compositeSchemes['MLDSA44-ECDSA-P256-SHA256'];
export const ed25519 = compositeSchemes['MLDSA44-Ed25519-SHA512'];
export const rsa = compositeSchemes['MLDSA65-RSA3072-PSS-SHA512'];
export const p521 = compositeSchemes['MLDSA87-ECDSA-P521-SHA512'];
export const brainpool = compositeSchemes['MLDSA65-ECDSA-brainpoolP256r1-SHA512'];
export const ed448 = compositeSchemes['MLDSA87-Ed448-SHAKE256'];

async function storedPair(scheme) {
  const entry = stored.find(({ name }) => name === scheme.name);
  const privateKey = await scheme.importPrivateKey(entry.privateKey);
  return { privateKey, publicKey: privateKey.publicKey };
}

const pairs = {};

/** One pair for each set. An RSA key takes seconds to make, so those are the stored ones. */
export function pairOf(scheme) {
  pairs[scheme.name] ??= scheme.name.includes('RSA')
    ? storedPair(scheme)
    : scheme.generateKeyPair();
  return pairs[scheme.name];
}

/** "CODE: message" */
export async function refusal(action) {
  const { code, message } = await failure(action);
  return `${code}: ${message}`;
}

export function flipped(bytes, at) {
  const copy = Buffer.from(bytes);
  copy[(at + copy.length) % copy.length] ^= 1;
  return copy;
}
