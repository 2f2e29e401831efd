// Tells a key file from a raw key of the same length. Random bytes pass for a file with a chance
// below 2^-64. They may be a private key, so a branch asks only about many of them together, or
// about the first two.
import { INTEGER, OID, oidBytes, SEQUENCE } from './der.ts';

/** Stands for any byte in a pattern. */
const ANY = -1;

/** The algorithm's identifier lies within this many bytes of the start of a DER file. */
const DER_HEAD_BYTES = 32;

/** With the tag of the serial number, which follows. */
const VERSION_3 = [0xa0, 3, INTEGER, 1, 2, INTEGER];

const oidUnder = (arc: string) => [OID, ANY, ...oidBytes(arc)];

/** Each has eight known bytes or more, and a DER file's first byte is one more. */
const derPatterns = () => [
  oidUnder('2.16.840.1.101.3.4'), // NIST's algorithms
  oidUnder('1.2.840.113549.1'), // PKCS, as in an encrypted key
  oidUnder('1.3.6.1.5.5.7.6'), // composite ML-DSA
  oidUnder('2.25.59839934390778628485547976462092069707').slice(0, 10), // our own sets
  [SEQUENCE, 7, OID, 5, ...oidBytes('1.3.9999.3')], // Open Quantum Safe's
  // A certificate of version 3, whose fields' length takes one byte or two.
  [SEQUENCE, 0x82, ANY, ANY, SEQUENCE, 0x81, ANY, ...VERSION_3],
  [SEQUENCE, 0x82, ANY, ANY, SEQUENCE, 0x82, ANY, ANY, ...VERSION_3],
];

function holds(bytes: Uint8Array, pattern: number[]): boolean {
  for (let start = 0; start + pattern.length <= DER_HEAD_BYTES; start++) {
    let difference = 0;
    for (const [i, byte] of pattern.entries()) {
      if (byte !== ANY) difference |= byte ^ bytes[start + i];
    }
    if (difference === 0) return true;
  }
  return false;
}

const looksLikeDer = (bytes: Uint8Array) =>
  bytes.length > DER_HEAD_BYTES &&
  bytes[0] === SEQUENCE &&
  derPatterns().some((pattern) => holds(bytes, pattern));

/** Only the start of a text is read. */
const TEXT_HEAD_BYTES = 4096;
/** The shortest key file has more ASCII characters than this. */
const FEW_CHARACTERS = 70;
/** All but one raw key in 10,000 have a control code among this many bytes. */
const BLOCK_BYTES = 128;

/** 1 if `code` is from `low` to `high`, and otherwise 0. */
const within = (code: number, low: number, high: number) =>
  ((low - 1 - code) & (code - high - 1)) >>> 31;

const isAscii = (code: number) => within(code, 9, 126);

/** Text may have NUL, white space, and the codes from Ctrl-Z and Escape up. */
const isControl = (code: number) => within(code, 1, 8) | within(code, 14, 25);

/** In UTF-8, or in a code page. */
function looksLikeText(bytes: Uint8Array): boolean {
  const end = Math.min(bytes.length, TEXT_HEAD_BYTES);
  let characters = 0;
  for (let start = 0; start < end; start += BLOCK_BYTES) {
    let controls = 0;
    for (let i = start; i < Math.min(start + BLOCK_BYTES, end); i++) {
      characters += isAscii(bytes[i]);
      controls |= isControl(bytes[i]);
    }
    if (controls) return false;
  }
  // A composite's raw key of 89 bytes would pass the first test once in 2^46.
  return characters > FEW_CHARACTERS && (end > BLOCK_BYTES || characters > 0.9 * end);
}

/** After a byte order mark of either kind, an ASCII character has a zero byte beside it. */
function looksLikeUtf16(bytes: Uint8Array): boolean {
  if (bytes[0] + bytes[1] !== 0xff + 0xfe) return false;
  const end = Math.min(bytes.length, TEXT_HEAD_BYTES);
  let characters = 0;
  for (let i = 1; i < end; i++) characters += isAscii(bytes[i - 1] | (bytes[i] << 8));
  return characters > FEW_CHARACTERS;
}

export const looksLikeFile = (bytes: Uint8Array) =>
  looksLikeDer(bytes) || looksLikeUtf16(bytes) || looksLikeText(bytes);
