// Tells a key file from a raw key of the same length. Every page loads this, so keep it small.

/**
 * Eight bytes or more at an identifier of NIST, PKCS, our own arc, composite ML-DSA or Falcon, or the
 * start of a certificate.
 */
const DER =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: DER's tags and lengths
  /\x06(\t`\x86H\x01e\x03\x04|.\*\x86H\x86\xf7\r\x01|\x15i\xda\x84\xe0\xa3\x9f\xd7|\x08\+\x06\x01\x05\x05\x07\x06)|0\x07\x06\x05\+\xce\x0f\x03|^0\x82..0\x82?..\xa0\x03\x02\x01\x02\x02/s;

/** Bits 1 to 8 and 14 to 25: the codes that text in no encoding but UTF-16 has. */
const CONTROLS = 0x3ffc1fe;

/**
 * Whether `bytes` are DER, or text: no control code in the first 4 kB, and as many ASCII
 * characters as the shortest key file has. Random bytes pass with a chance below 2^-64.
 *
 * Only the first 32 bytes of a raw key may be public. All are counted without a
 * branch, by blocks of 128, and all but one key in 10,000 are told by their first block. A
 * key that `isPublic` is told by its first control code.
 */
export function looksLikeFile(bytes: Uint8Array, isPublic = false): boolean {
  const block = isPublic ? 0 : 127;
  const end = Math.min(bytes.length - 1, 4096);
  // After a byte order mark, an ASCII character has a zero byte beside it.
  const utf16 = bytes[0] + bytes[1] === 0xff + 0xfe ? 0xff : 0;
  let ascii = 0;
  let controls = 0;
  for (let i = 0; i < end && (i & block || utf16 || !controls); i++) {
    const code = bytes[i] | ((bytes[i + 1] & utf16) << 8);
    ascii += ((8 - code) & (code - 127)) >>> 31;
    controls |= (CONTROLS >> code) & ((code - 32) >>> 31);
  }
  return utf16 || !controls
    ? ascii > 70
    : end > 31 && bytes[0] === 0x30 && DER.test(String.fromCharCode(...bytes.subarray(0, 32)));
}
