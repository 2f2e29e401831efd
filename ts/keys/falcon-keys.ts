// The key encoding of Falcon, whose private key is that of its specification's §3.11.5.
import { element, INTEGER, join, OCTET_STRING, SEQUENCE } from '../key-files/der.ts';
import type { Element } from '../key-files/types.ts';
import type { KeyEncoding } from './set.ts';
import type { PrivateCore } from './signer.ts';

/** `size` is the length of a raw private key. */
export function falconKeys(size: number): KeyEncoding {
  const logN = size < 2048 ? 9 : 10;
  const n = 1 << logN;
  const headers = { public: logN, private: 0x50 + logN };
  const fgSize = (size - 1 - n) / 2;
  const publicSize = 1 + (14 * n) / 8;

  /** Bouncy Castle's SEQUENCE { 0, f, g, F, SEQUENCE { h } }, rearranged where it lies. */
  function fromParts(bytes: Uint8Array, [version, f, g, F, attached, more]: Element[]) {
    const h = attached?.members[0];
    const has = (part: Element | undefined, length: number, tag = OCTET_STRING) =>
      part?.tag === tag && part.content.length === length;
    const whole =
      has(version, 1, INTEGER) &&
      !version.content[0] &&
      has(f, fgSize) &&
      has(g, fgSize) &&
      has(F, n);
    if (!whole || more || (attached && !has(h, publicSize - 1))) return undefined;
    const publicKey = h && join([[headers.public], h.content]);
    bytes[0] = headers.private;
    for (const [i, { content }] of [f, g, F].entries()) bytes.set(content, 1 + i * fgSize);
    return { encoded: bytes.subarray(0, size), publicKey };
  }

  const writeRaw = (signer: PrivateCore) => signer.encode() as Uint8Array<ArrayBuffer>;

  return {
    seedBytes: 0,
    rawBytes: [size],
    headers,
    expected: `Falcon's forms (a private key of ${size} bytes, with or without its public key)`,

    readRaw: (encoded) => ({ encoded }),

    readJwk: (encoded) => (encoded.length === size ? { encoded } : undefined),

    readPkcs8: (bytes, form) =>
      form?.tag === SEQUENCE ? fromParts(bytes, form.members) : undefined,

    writeRaw,

    writePkcs8(signer) {
      const raw = writeRaw(signer);
      const der = join(element(OCTET_STRING, raw, signer.verifier.encode()));
      raw.fill(0);
      return der;
    },
  };
}
