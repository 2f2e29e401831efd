// Recognises a private key of any algorithm, even an encrypted or a damaged one, without opening it.
import { holdsJwk } from '../key-files/jwk.ts';
import { toText } from '../key-files/read.ts';
import { fromBase64OrHex } from '../key-files/signature.ts';
import { withoutSpaceOrBackslashes } from '../key-files/white-space.ts';

/** Where JWKs keep a secret: ours, in its place or not; RSA's and the curves'; a symmetric key's. */
export const SECRET_MEMBERS = ['priv', 'seed', 'd', 'k'];
const SECRET_MEMBER = new RegExp(String.raw`"(${SECRET_MEMBERS.join('|')})\\?"\s*:`);

const HEADERS = [
  /BEGIN\s[^.]{0,64}PRIVATE\sKEY/, // PEM, OpenSSH, SSH2 and OpenPGP
  /^PuTTY-User-Key-File-/,
  /AGE-SECRET-KEY-/,
  /^untrusted comment: (?!signature|verify).*secret key/, // minisign and signify
];

// How DER and BER start, in hex.
const LENGTH = '([0-7].|80|81..|82.{4}|83.{6}|84.{8}|85.{10})';
/** A version and then a field: PKCS#8, PKCS#12, and RSA's, DSA's and the curves' own forms. */
const PLAIN = `02${LENGTH}0[013](30|02|04)`;
/** An algorithm of PKCS#5 or PKCS#12. */
const ENCRYPTED = `30${LENGTH}06..2a864886f70d01(05|0c)`;
const PRIVATE_DER = new RegExp(`^30${LENGTH}(${PLAIN}|${ENCRYPTED})`);

const isPrivateDer = (bytes: Uint8Array) =>
  PRIVATE_DER.test(Buffer.from(bytes.subarray(0, 32)).toString('hex'));

/** Under whatever label. */
function holdsPrivateBlock(text: string): boolean {
  for (const [, start] of text.matchAll(/-----BEGIN\s.{1,64}?-----([^-]{1,128})/g)) {
    if (isPrivateDer(Buffer.from(withoutSpaceOrBackslashes(start), 'base64'))) return true;
  }
  return false;
}

export function holdsPrivateKey(file: Uint8Array): boolean {
  if (isPrivateDer(file)) return true;
  const text = toText(file);
  if (HEADERS.some((header) => header.test(text)) || holdsPrivateBlock(text)) return true;
  if (holdsJwk(text)) return SECRET_MEMBER.test(text);
  const decoded = fromBase64OrHex(text);
  return !!decoded?.length && holdsPrivateKey(decoded);
}
