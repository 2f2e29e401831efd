// Other people's code, in Node: node:crypto, and the packages of bench/peers.
import { generateKeyPairSync, type KeyPairKeyObjectResult, sign, verify } from 'node:crypto';
import { createRequire } from 'node:module';
import type { DSA } from 'lattice-signatures/sync/ml-dsa';
import { importNoble, importPeer, PEER_NAMES, peers } from './peers.ts';
import type { Message, Open, Signer } from './signer.ts';

const CLASSICAL: Record<string, [type: string, options: object, digest: string]> = {
  'ECDSA P-256': ['ec', { namedCurve: 'P-256' }, 'sha256'],
  'RSA-2048': ['rsa', { modulusLength: 2048 }, 'sha256'],
};

function onBytes(scheme: DSA): Signer {
  const { secretKey, publicKey } = scheme.keygen();
  return {
    keygenBytes: () => scheme.keygen(),
    signBytes: (message) => scheme.sign(message, secretKey),
    verifyBytes: (signature, message) => scheme.verify(signature, message, publicKey),
  };
}

export const others = {
  async 'node-crypto'(set) {
    const [type, options, digest] = CLASSICAL[set] ?? [set.toLowerCase(), {}, null];
    const keygen = () => generateKeyPairSync(type as 'ed25519', options);
    let pair: KeyPairKeyObjectResult;
    try {
      pair = keygen();
    } catch (error) {
      if ((error as { code?: string }).code === 'ERR_INVALID_ARG_VALUE') return undefined;
      throw error;
    }
    return {
      keygen,
      sign: (message) => sign(digest, message, pair.privateKey) as Message,
      verify: (signature, message) => verify(digest, message, pair.publicKey, signature),
    };
  },

  noble: async (set) => onBytes(await importNoble(set)),

  /** Ours, with the same calls. */
  async sync(set, load) {
    const [file, name] = PEER_NAMES[set].noble.split('.js#');
    return onBytes((await load<Record<string, DSA>>(`sync/${file}`))[name]);
  },

  async pqclean(set) {
    const scheme = new (createRequire(peers)('pqclean/wasm').Sign)(PEER_NAMES[set].pqclean);
    const { privateKey, publicKey } = scheme.keypair();
    return {
      keygenBytes: () => scheme.keypair(),
      signBytes: (message) => scheme.sign(privateKey, message),
      verifyBytes: (signature, message) => scheme.verify(publicKey, message, signature),
    };
  },

  async liboqs(set) {
    const name = PEER_NAMES[set].liboqs;
    const create = (await importPeer('@oqs/liboqs-js/src/sig.js'))[`create${name}`];
    const scheme = await create();
    const { secretKey, publicKey } = scheme.generateKeyPair();
    return {
      keygenBytes: () => scheme.generateKeyPair(),
      signBytes: (message) => scheme.sign(message, secretKey),
      verifyBytes: (signature, message) => scheme.verify(message, signature, publicKey),
    };
  },
} satisfies Record<string, Open>;
