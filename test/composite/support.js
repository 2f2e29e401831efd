// The six sets as RFC 10073 states them, and its Sign and Verify on node:crypto and noble's ML-DSA.
import { createHash, createPublicKey, verify } from 'node:crypto';
import { ml_dsa44, ml_dsa65, ml_dsa87 } from '@noble/post-quantum/ml-dsa.js';
import { compositeSchemes } from 'lattice-signatures/composite';
import { failure } from '../support/sets.js';

const ML_DSA = { 44: ml_dsa44, 65: ml_dsa65, 87: ml_dsa87 };

const fromJwk = (key) => createPublicKey({ key, format: 'jwk' });
const ecdsa = (crv, hash) => (point, message, signature) => {
  const size = (point.length - 1) / 2;
  const [x, y] = [1, 1 + size].map((at) => point.toString('base64url', at, at + size));
  return verify(hash, message, fromJwk({ kty: 'EC', crv, x, y }), signature);
};

const TRADITIONAL = {
  'ECDSA-P256': ecdsa('P-256', 'sha256'),
  'ECDSA-P384': ecdsa('P-384', 'sha384'),
  Ed25519(point, message, signature) {
    const key = fromJwk({ kty: 'OKP', crv: 'Ed25519', x: point.toString('base64url') });
    return verify(null, message, key, signature);
  },
  'RSA3072-PSS'(key, message, signature) {
    const pss = { key, format: 'der', type: 'pkcs1', padding: 6, saltLength: 32 };
    return verify('sha256', message, pss, signature);
  },
};

export const sets = Object.values(compositeSchemes).map((scheme) => {
  const { name } = scheme;
  const [, level, classical, hash] = /^MLDSA(\d\d)-(.*)-(SHA\d+)$/.exec(name);
  const mlDsa = ML_DSA[level];
  const label = Buffer.from(`COMPSIG-${name}`);
  const cut = (bytes, at) => [bytes.subarray(0, at), bytes.subarray(at)].map((b) => Buffer.from(b));
  const set = {
    name,
    scheme,
    label,
    plainName: `ML-DSA-${level}`,
    keyHalves: (publicKey) => cut(publicKey.export('raw'), mlDsa.lengths.publicKey),
    halves: (signature) => cut(signature, mlDsa.lengths.signature),
    representative: (message, context = '') =>
      Buffer.concat([
        Buffer.from('CompositeAlgorithmSignatures2025'),
        label,
        Buffer.from([Buffer.byteLength(context)]),
        Buffer.from(context),
        createHash(hash).update(message).digest(),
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

const pairs = {};

/** One pair for each set, since an RSA key takes a second to make. */
export function pairOf(scheme) {
  pairs[scheme.name] ??= scheme.generateKeyPair();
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
