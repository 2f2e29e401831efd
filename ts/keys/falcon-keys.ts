// The key encoding of Falcon, whose private key is that of its specification's §3.11.5.
import { element, join, OCTET_STRING } from '../key-files/der.ts';
import type { KeyEncoding } from './set.ts';
import type { PrivateCore } from './signer.ts';

/** `size` is the length of a raw private key. */
export function falconKeys(size: number): KeyEncoding {
  const logN = size < 2048 ? 9 : 10;
  const writeRaw = (signer: PrivateCore) => signer.encode() as Uint8Array<ArrayBuffer>;

  return {
    seedBytes: 0,
    rawBytes: [size],
    headers: { public: logN, private: 0x50 + logN },
    expected: `Falcon's forms (a private key of ${size} bytes, with or without its public key)`,

    readRaw: (encoded) => ({ encoded }),

    readJwk: (encoded) => (encoded.length === size ? { encoded } : undefined),

    writeRaw,

    writePkcs8(signer) {
      const raw = writeRaw(signer);
      const der = join(element(OCTET_STRING, raw, signer.verifier.encode()));
      raw.fill(0);
      return der;
    },
  };
}
