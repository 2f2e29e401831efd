import { mlDsa65 } from 'lattice-signatures/ml-dsa';
import { ml_dsa44 } from 'lattice-signatures/sync/ml-dsa';

const jwk = { kty: 'AKP', alg: 'ML-DSA-65', pub: 'A'.repeat(2603) };
const explain = ({ code, message }) => `${code} ${message}`;

addEventListener('message', async ({ source }) => {
  const signs = ({ privateKey, publicKey }) => publicKey.verify(privateKey.sign('a'), 'a');
  source.postMessage([
    await mlDsa65.generateKeyPair().then(signs, explain),
    await mlDsa65.importPublicKey(jwk).then(({ type }) => type, explain),
    ml_dsa44.keygen().publicKey.length,
  ]);
});
