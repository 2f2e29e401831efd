// The key encoding of Falcon, whose private key is that of its specification's §3.11.5.
import { element, INTEGER, join, OCTET_STRING, SEQUENCE } from '../../key-files/der.ts';
import type { Element } from '../../key-files/types.ts';
import { LatticeError } from '../../runtime/errors.ts';
import type { KeyEncoding, KeySizes } from '../set.ts';
import type { PrivateCore } from '../signer.ts';

const has = (part: Element | undefined, length: number, tag = OCTET_STRING) =>
  part?.tag === tag && part.content.length === length;

/** What the reference code and noble take. Our solver keeps other candidates, so gives other keys. */
const SEED_BYTES = 48;
const insteadOfSeed = 'derive the key with @noble/post-quantum, and import its secretKey';

export function keyEncoding(sizes: KeySizes): KeyEncoding {
  // A public key is a header byte, and 14 bits for each coefficient.
  const n = ((sizes.publicKey - 1) * 8) / 14;
  const headers = { public: Math.log2(n), private: 0x50 + Math.log2(n) };
  const writeRaw = (signer: PrivateCore) => signer.encode() as Uint8Array<ArrayBuffer>;

  return {
    rawBytes: [sizes.privateKey],
    expected: `Falcon's forms (a private key of ${sizes.privateKey} bytes, with or without its public key)`,

    insteadOfSeed,

    readRaw: (encoded) => ({ encoded }),

    readJwk: (encoded) => (encoded.length === sizes.privateKey ? { encoded } : undefined),

    // Bouncy Castle's form, SEQUENCE { 0, f, g, F, SEQUENCE { h } }, which has no header bytes.
    // Its release 1.72 wrote 1 for the 0.
    readPkcs8(bytes, form) {
      if (form?.tag !== SEQUENCE) return undefined;
      const [version, f, g, F, attached, more] = form.members;
      const h = attached?.members[0];
      const fgBytes = (sizes.privateKey - 1 - n) / 2;
      if (!has(version, 1, INTEGER) || version.content[0] > 1 || more) return undefined;
      if (!has(f, fgBytes) || !has(g, fgBytes) || !has(F, n)) return undefined;
      if (attached && !has(h, sizes.publicKey - 1)) return undefined;
      const publicKey = h && join([[headers.public], h.content]);
      // In place, so that the secret gets no other copy.
      bytes[0] = headers.private;
      for (const [i, { content }] of [f, g, F].entries()) bytes.set(content, 1 + i * fgBytes);
      return { encoded: bytes.subarray(0, sizes.privateKey), publicKey };
    },

    explainLength(name, type, bytes) {
      if (type === 'private' && bytes.length === SEED_BYTES) {
        return new LatticeError(
          'INVALID_KEY',
          `Found ${SEED_BYTES} bytes, and no ${name} key. If they are a seed, ${insteadOfSeed}.`,
        );
      }
      if (bytes.length + 1 !== sizes[`${type}Key`]) return undefined;
      const header = headers[type];
      const cause = bytes[0] === header ? 'it is cut short, or else lacks' : 'it seems to lack';
      return new LatticeError(
        'INVALID_KEY',
        `This ${name} ${type} key has ${bytes.length} bytes, so ${cause} its header byte, 0x${header.toString(16).padStart(2, '0')}. Bouncy Castle leaves that out: put it before such a key.`,
      );
    },

    writeRaw,

    writePkcs8(signer) {
      const raw = writeRaw(signer);
      const der = join(element(OCTET_STRING, raw, signer.verifier.encode()));
      raw.fill(0);
      return der;
    },
  };
}
