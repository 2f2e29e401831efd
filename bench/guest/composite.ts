// A composite set, and its two halves called in turn on the message itself.
import type * as Main from 'lattice-signatures';
import type * as Composite from 'lattice-signatures/composite';
import { chunks, type Load, type Open } from './signer.ts';

const CLASSICAL: Record<string, Algorithm & Record<string, unknown>> = {
  'ECDSA-P256': { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' },
  'ECDSA-P384': { name: 'ECDSA', namedCurve: 'P-384', hash: 'SHA-384' },
  Ed25519: { name: 'Ed25519' },
  'RSA3072-PSS': {
    name: 'RSA-PSS',
    hash: 'SHA-256',
    saltLength: 32,
    modulusLength: 3072,
    publicExponent: Uint8Array.of(1, 0, 1),
  },
};

const schemeNamed = async (set: string, load: Load) =>
  (await load<typeof Composite>('composite')).compositeSchemes[set as Composite.CompositeName];

export const composite = {
  async composite(set, load) {
    const scheme = await schemeNamed(set, load);
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    return {
      keygen: () => scheme.generateKeyPair(),
      sign: (message) => privateKey.signAsync(message),
      verify: (signature, message) => publicKey.verifyAsync(signature, message),
    };
  },

  async 'composite-stream'(set, load) {
    const { privateKey, publicKey } = await (await schemeNamed(set, load)).generateKeyPair();
    return {
      sign: (message) => privateKey.signStream(chunks(message)),
      verify: (signature, message) => publicKey.verifyStream(signature, chunks(message)),
    };
  },

  async 'composite-halves'(set, load) {
    const [, level, classical] = /^MLDSA(\d\d)-(.*)-SHA\d+$/.exec(set) as RegExpExecArray;
    const scheme = (await load<typeof Main>('index')).schemes[`ML-DSA-${level as '65'}`];
    const { privateKey, publicKey } = await scheme.generateKeyPair();
    const algorithm = CLASSICAL[classical];
    const { subtle } = crypto;
    const pair = (await subtle.generateKey(algorithm, false, ['sign', 'verify'])) as CryptoKeyPair;
    // Each classical signature hangs on its ML-DSA one, so that nothing is joined or cut.
    type Both = Uint8Array<ArrayBuffer> & { classical: ArrayBuffer };
    return {
      sign: async (message) =>
        Object.assign(privateKey.sign(message), {
          classical: await subtle.sign(algorithm, pair.privateKey, message),
        }),
      verify: (signature, message) =>
        publicKey.verify(signature, message) &&
        subtle.verify(algorithm, pair.publicKey, (signature as Both).classical, message),
    };
  },
} satisfies Record<string, Open>;
