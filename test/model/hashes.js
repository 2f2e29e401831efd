// The "Hashes and streams" of docs/formats.md.
import { turboshake128, turboshake256 } from '@noble/hashes/sha3-addons.js';
import { bitLength, field, join, pack } from './bits.js';

const utf8 = (data) => (typeof data === 'string' ? new TextEncoder().encode(data) : data);

/** The next `count` values of an iterator. */
export function take(values, count) {
  return new Float64Array(count).map(() => values.next().value);
}

export function* uniform(read, width, range) {
  const limit = range * Math.floor(2 ** width / range);
  for (;;) {
    const bytes = read(width);
    for (let i = 0; i < 8; i++) {
      const value = field(bytes, i, width);
      if (value < limit) yield value % range;
    }
  }
}

/** The hashes of the set called `name`. */
export function hashesOf(name, strength = 128) {
  const [turboshake, BLOCK] = strength === 256 ? [turboshake256, 136] : [turboshake128, 168];

  function hash(purpose, parts, dkLen) {
    const header = new Uint8Array(24);
    header.set(utf8(name));
    header[23] = purpose;
    return turboshake(join(header, ...parts), { D: 0x1f, dkLen });
  }

  /** Returns `read(length)`, which gives the stream's next bytes. */
  function stream(purpose, key, nonce) {
    const place = Buffer.alloc(12);
    place.writeBigUInt64LE(BigInt(nonce));
    let unread = new Uint8Array(0);
    let index = 0;
    return (length) => {
      const blocks = [unread];
      for (let size = unread.length; size < length; size += BLOCK) {
        place.writeUInt32LE(index++, 8);
        blocks.push(hash(purpose, [key, place], BLOCK));
      }
      const bytes = blocks.length > 1 ? join(...blocks) : unread;
      unread = bytes.subarray(length);
      return bytes.slice(0, length);
    };
  }

  function constant(nonce, count, q) {
    const read = stream(1, new Uint8Array(32), nonce);
    const mask = 2 ** bitLength(q) - 1;
    const residues = [];
    while (residues.length < count) {
      for (const word of new Uint32Array(read(BLOCK).buffer)) {
        if ((word & mask) < q) residues.push(word & mask);
      }
    }
    return Float64Array.from(residues.slice(0, count));
  }

  return {
    hash,
    stream,
    constant,
    keyHash: (publicKey) => hash(3, [publicKey], 64),
    digest: (keyHash, message, context = '') =>
      hash(4, [keyHash, Uint8Array.of(utf8(context).length), utf8(context), utf8(message)], 64),
    signingKey: (seed, digest, fresh = new Uint8Array(0)) => hash(5, [seed, digest, fresh], 32),
    commit: (digest, high, width, length) => hash(7, [digest, pack(high, width)], length),
  };
}
