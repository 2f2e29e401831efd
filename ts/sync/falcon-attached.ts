// A message with its signature, as in §3.11.6 of Falcon's specification:
//
//   two bytes that count the tail ‖ salt ‖ message ‖ tail, where the tail is a header and then s₂
//
// A padded signature has a fixed length, and simply comes before its message.
import { join } from '../key-files/der.ts';
import type { Output } from './types.ts';

const [LENGTH_BYTES, SALT_BYTES] = [2, 40];
/** The tail's header is 0x20 + log n, where a signature's is 0x30 + log n. */
const HEADER_CHANGE = 0x10;

export function attach(signature: Uint8Array, message: Uint8Array, fixed?: number): Output {
  if (fixed) return join([signature, message]);
  const salt = signature.subarray(1, 1 + SALT_BYTES);
  const s2 = signature.subarray(1 + SALT_BYTES);
  const count = 1 + s2.length;
  return join([[count >> 8, count], salt, message, [signature[0] ^ HEADER_CHANGE], s2]);
}

/** In copies, so that the message that is verified is the one that is returned. */
export function detach(
  signed: Uint8Array,
  fixed?: number,
): { signature: Output; message: Output } | undefined {
  if (fixed) return { signature: signed.slice(0, fixed), message: signed.slice(fixed) };
  const start = LENGTH_BYTES + SALT_BYTES;
  const end = signed.length - ((signed[0] << 8) | signed[1]);
  if (end < start || end === signed.length) return undefined;
  const salt = signed.subarray(LENGTH_BYTES, start);
  return {
    signature: join([[signed[end] ^ HEADER_CHANGE], salt, signed.subarray(end + 1)]),
    message: signed.slice(start, end),
  };
}
