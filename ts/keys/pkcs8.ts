// The `privateKey` of PKCS#8: a set's own forms, and those that software wrote before there were any.
import { SEED_BYTES } from '../generated/abi.ts';
import { parseBer, parseDer, tryParsing } from '../key-files/asn1.ts';
import { OCTET_STRING } from '../key-files/der.ts';
import type { AnySet, SecretInFile } from './set.ts';

/** RFC 9881's [0], as BER's constructed form or an EXPLICIT tag has it. */
const WRAPPED_SEED = 0xa0;

/** A seed, a raw private key, or that and then the public key. Only their lengths tell them apart. */
function fromRawKeys(
  { encoding, features, sizes }: AnySet,
  keys: Uint8Array,
): SecretInFile | undefined {
  if (features.seed && keys.length === SEED_BYTES) return { seed: keys };
  const size = encoding.rawBytes.find((size) => size !== SEED_BYTES);
  if (!size) return undefined;
  if (keys.length === size) return { encoded: keys };
  if (keys.length !== size + sizes.publicKey) return undefined;
  return { encoded: keys.subarray(0, size), publicKey: keys.subarray(size) };
}

/** The `secret` is a view of `bytes`, which it may reorder. `size` is for the message if there is none. */
export function readPkcs8(set: AnySet, bytes: Uint8Array): { secret?: SecretInFile; size: number } {
  const { encoding } = set;
  // Bare keys come first, so that no secret byte is read as a tag or a length.
  const bare = encoding.bare ? encoding.readPkcs8?.(bytes, undefined) : fromRawKeys(set, bytes);
  if (bare || encoding.bare) return { secret: bare, size: bytes.length };
  const form = tryParsing(parseBer, bytes);
  const string = form?.tag === WRAPPED_SEED && form.members.length === 1 ? form.members[0] : form;
  const secret =
    string?.tag === OCTET_STRING
      ? fromRawKeys(set, string.content)
      : encoding.readPkcs8?.(bytes, form);
  return { secret, size: (form?.content ?? bytes).length };
}

/** Whether the whole of a PKCS#8 file is DER, with its key in one of RFC 9881's three forms. */
export function isStrictPkcs8(set: AnySet, der: Uint8Array): boolean {
  const bytes = tryParsing(parseDer, der)?.members[2]?.content;
  if (!bytes || fromRawKeys(set, bytes)) return false;
  const form = tryParsing(parseDer, bytes);
  if (form?.tag !== OCTET_STRING) return !!set.encoding.readPkcs8?.(bytes, form);
  return form.content.length === set.encoding.rawBytes[1];
}
