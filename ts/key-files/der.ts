// DER is written as a list of pieces and joined once, so that a large key is copied only once and
// a secret is left in no intermediate buffer.

export const INTEGER = 0x02;
export const BIT_STRING = 0x03;
export const OCTET_STRING = 0x04;
export const NULL = 0x05;
export const OID = 0x06;
export const SEQUENCE = 0x30;
/** The bit of a tag that says that its content is other elements. */
export const CONSTRUCTED = 0x20;

export type Pieces = ArrayLike<number>[];

const sizeOf = (pieces: Pieces) => pieces.reduce((sum, piece) => sum + piece.length, 0);

export function element(tag: number, ...content: Pieces): Pieces {
  const size = sizeOf(content);
  const digits: number[] = [];
  for (let rest = size; rest; rest >>>= 8) digits.unshift(rest & 0xff);
  return [size < 0x80 ? [tag, size] : [tag, 0x80 | digits.length, ...digits], ...content];
}

export const sequence = (...members: Pieces[]) => element(SEQUENCE, ...members.flat());

/** An object identifier's content octets, from its dotted form. An arc made of a UUID has 128 bits. */
export function oidBytes(dotted: string): number[] {
  const [first, second, ...rest] = dotted.split('.').map(BigInt);
  return [40n * first + second, ...rest].flatMap((arc) => {
    const digits = [Number(arc & 127n)];
    for (let high = arc >> 7n; high > 0n; high >>= 7n) digits.unshift(Number(high & 127n) | 128);
    return digits;
  });
}

export const objectIdentifier = (dotted: string) => element(OID, oidBytes(dotted));

export function join(pieces: Pieces): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(sizeOf(pieces));
  let offset = 0;
  for (const piece of pieces) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return bytes;
}

/** Text can begin with a SEQUENCE's tag, the digit 0, but has none of the small tags that follow. */
export const isBinary = (bytes: Uint8Array) =>
  bytes[0] === SEQUENCE && bytes.subarray(0, 16).some((byte) => byte <= OID);
