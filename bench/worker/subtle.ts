// ML-DSA through crypto.subtle: the runtime's own, or the one that /webcrypto installs.
import type * as WebCrypto from 'lattice-signatures/webcrypto';
import type { Open, Signer } from './signer.ts';

const keygen = (name: string) =>
  crypto.subtle.generateKey({ name }, false, ['sign', 'verify']) as Promise<CryptoKeyPair>;

const isNative = (name: string) => keygen(name).then(Boolean, () => false);

// The types do not have ML-DSA's formats yet.
const RAW = 'raw-public' as 'raw';

async function signerOf(name: string): Promise<Signer> {
  const { privateKey, publicKey } = await keygen(name);
  const encoded = await crypto.subtle.exportKey(RAW, publicKey);
  return {
    keygen: () => keygen(name),
    keygenPublic: async () => crypto.subtle.exportKey(RAW, (await keygen(name)).publicKey),
    async verifyBytes(signature, message) {
      const key = await crypto.subtle.importKey(RAW, encoded, name, false, ['verify']);
      return crypto.subtle.verify(name, key, signature, message);
    },
    sign: async (message) => new Uint8Array(await crypto.subtle.sign(name, privateKey, message)),
    verify: (signature, message) => crypto.subtle.verify(name, publicKey, signature, message),
  };
}

export const subtle = {
  subtle: async (set) => ((await isNative(set)) ? signerOf(set) : undefined),

  async webcrypto(set, load) {
    if (await isNative(set)) return undefined;
    (await load<typeof WebCrypto>('webcrypto')).install();
    return signerOf(set);
  },
} satisfies Record<string, Open>;
