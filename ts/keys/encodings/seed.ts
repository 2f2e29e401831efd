// The key encoding of a set whose private key is a seed, in the three forms of RFC 9881.
import { SEED_BYTES } from '../../generated/abi.ts';
import { element, join, OCTET_STRING, SEQUENCE } from '../../key-files/der.ts';
import type { Element } from '../../key-files/types.ts';
import { LatticeError } from '../../runtime/errors.ts';
import type { KeyEncoding, KeySizes } from '../set.ts';

/** [0] IMPLICIT. */
const SEED = 0x80;

/** Whether the bytes are UTF-8 with no control characters, as 2^-35 of seeds are. Never branches. */
function isText(bytes: Uint8Array): boolean {
  // Bit i of `due` says that the byte i places on must continue a character.
  let due = 0;
  let faults = 0;
  for (const byte of bytes) {
    const from = (least: number) => (least - 1 - byte) >>> 31;
    const layout = 0x2600 >> byte; // tab, line feed and carriage return
    const control = ~(from(0x20) | layout) | (from(0x7f) ^ from(0x80)) | from(0xf5);
    faults |= control | (due ^ from(0x80) ^ from(0xc0));
    due = (due >> 1) | from(0xc0) | (from(0xe0) << 1) | (from(0xf0) << 2);
  }
  return (faults & 1) + due === 0;
}

/** Likewise for ASCII in UTF-16, as Windows saves it. The first two bytes may be its mark. */
function isWideText(bytes: Uint8Array): boolean {
  // A high byte that is not zero becomes a control character.
  return isText(bytes.subarray(2).map((byte, i) => (i & 1 ? ((byte - 1) >>> 31) << 5 : byte)));
}

export const isTextSeed = (seed: Uint8Array) => isText(seed) || isWideText(seed);

const part = (found: Element | undefined, tag: number, size: number) =>
  found?.tag === tag && found.content.length === size ? found.content : undefined;

/** A set that has a `privateKey` besides its seed has FIPS 204's expanded key. */
export function keyEncoding({ privateKey: expandedBytes }: KeySizes): KeyEncoding {
  const expanded = expandedBytes ? `, an expanded key of ${expandedBytes}, or both` : '';
  return {
    rawBytes: expandedBytes ? [SEED_BYTES, expandedBytes] : [SEED_BYTES],
    expands: !!expandedBytes,
    expected: `RFC 9881's forms (a seed of ${SEED_BYTES} bytes${expanded})`,

    readRaw(bytes) {
      if (bytes.length !== SEED_BYTES) return { encoded: bytes };
      if (!isTextSeed(bytes)) return { seed: bytes };
      throw new LatticeError(
        'INVALID_KEY',
        'Found 32 bytes of text, which would make a key that others can guess. Check where they came from, and decode hex or base64 first. If they really are a seed, generateKeyPair({ seed }) still opens them.',
      );
    },

    readJwk: (seed) => (seed.length === SEED_BYTES ? { seed } : undefined),

    readPkcs8(_, form) {
      const both = form?.tag === SEQUENCE && form.members.length === 2 && form.members;
      const seed = both ? part(both[0], OCTET_STRING, SEED_BYTES) : part(form, SEED, SEED_BYTES);
      if (!both) return seed && { seed };
      const encoded = expandedBytes > 0 && part(both[1], OCTET_STRING, expandedBytes);
      return seed && encoded ? { seed, encoded } : undefined;
    },

    writeRaw({ seed }) {
      if (seed) return seed.slice();
      throw new LatticeError(
        'NO_SEED',
        "This key was imported in expanded form and has no seed, which 'raw' and 'jwk' need. Export it as 'der', 'pem' or 'expanded'.",
      );
    },

    writePkcs8(signer) {
      if (signer.seed) return join(element(SEED, signer.seed));
      const encoded = signer.encode();
      const der = join(element(OCTET_STRING, encoded));
      encoded.fill(0);
      return der;
    },
  };
}
