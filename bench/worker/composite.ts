// A composite set, and its two halves called in turn on the message itself.
import type * as Main from 'lattice-signatures';
import type * as Composite from 'lattice-signatures/composite';
import type { Load, Open } from './signer.ts';

type Classical = Algorithm & Record<string, unknown>;

const P256 = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const P384 = { name: 'ECDSA', namedCurve: 'P-384', hash: 'SHA-384' };
const ED25519 = { name: 'Ed25519' };
const RSA3072 = {
  name: 'RSA-PSS',
  hash: 'SHA-256',
  saltLength: 32,
  modulusLength: 3072,
  publicExponent: Uint8Array.of(1, 0, 1),
};

/** A set that is not here is timed without its halves. */
const HALVES: Record<string, [keyof typeof Main.schemes, Classical]> = {
  'MLDSA44-ECDSA-P256-SHA256': ['ML-DSA-44', P256],
  'MLDSA44-Ed25519-SHA512': ['ML-DSA-44', ED25519],
  'MLDSA65-ECDSA-P256-SHA512': ['ML-DSA-65', P256],
  'MLDSA65-Ed25519-SHA512': ['ML-DSA-65', ED25519],
  'MLDSA65-RSA3072-PSS-SHA512': ['ML-DSA-65', RSA3072],
  'MLDSA87-ECDSA-P384-SHA512': ['ML-DSA-87', P384],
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

  async 'composite-halves'(set, load) {
    if (!(set in HALVES)) return undefined;
    const [lattice, algorithm] = HALVES[set];
    const scheme: Main.Scheme = (await load<typeof Main>('index')).schemes[lattice];
    const { privateKey, publicKey } = await scheme.generateKeyPair();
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
