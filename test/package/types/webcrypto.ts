// Compiled against the packed package, and never run.
import { install } from 'lattice-signatures/webcrypto';

install();
const { subtle } = crypto;
const context = new Uint8Array(3);
const pair = await subtle.generateKey('ML-DSA-65', true, ['sign', 'verify']);
if (!('privateKey' in pair)) throw new TypeError('ML-DSA makes a pair');
const seed: ArrayBuffer = await subtle.exportKey('raw-seed', pair.privateKey);
const signer = await subtle.importKey('raw-seed', seed, { name: 'ML-DSA-65' }, false, ['sign']);
const raw = await subtle.exportKey('raw-public', await subtle.getPublicKey(signer, ['verify']));
const verifier = await subtle.importKey('raw-public', raw, 'ML-DSA-65', true, ['verify']);
const signature = await subtle.sign({ name: 'ML-DSA-65', context }, signer, context);
const valid: boolean = await subtle.verify(
  { name: 'ML-DSA-65', context },
  verifier,
  signature,
  context,
);
const aes = await subtle.generateKey({ name: 'AES-GCM', length: 256 }, false, [
  'wrapKey',
  'unwrapKey',
]);
const wrapped = await subtle.wrapKey('raw-seed', pair.privateKey, aes, {
  name: 'AES-GCM',
  iv: context,
});
await subtle.unwrapKey(
  'raw-seed',
  wrapped,
  aes,
  { name: 'AES-GCM', iv: context },
  'ML-DSA-65',
  valid,
  ['sign'],
);
(await subtle.exportKey('jwk', verifier)).kty;
await subtle.sign('ML-DSA-65', signer, context);
// @ts-expect-error
subtle.exportKey('raw-sead', signer);
// @ts-expect-error
subtle.sign({ name: 'ML-DSA-65', context: 'text' }, signer, context);

// What compiled before still does.
const annotated: SubtleCrypto = subtle;
(await annotated.exportKey('jwk', verifier)).kty;
await subtle.sign.bind(subtle)({ name: 'ECDSA', hash: 'SHA-256' }, signer, context);
await subtle.importKey.bind(subtle)('raw', seed, { name: 'HMAC', hash: 'SHA-256' }, true, ['sign']);
