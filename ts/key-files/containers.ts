// The ASN.1 structures that hold a key: SubjectPublicKeyInfo and Certificate (RFC 5280), and
// OneAsymmetricKey and EncryptedPrivateKeyInfo (RFC 5958).
import { contentOf, countOf, membersOf, parseDer } from './asn1.ts';
import { BIT_STRING, INTEGER, OCTET_STRING, OID, SEQUENCE } from './der.ts';
import { MAX_CONTAINER_BYTES, overLimit } from './limits.ts';
import { identify } from './oids.ts';
import { damaged, foreign, invalid, notAKey, wrongPassphrase } from './refusals.ts';
import type { Element, KeyFile, KeyType, Passphrase } from './types.ts';

const ATTRIBUTES = 0xa0;
const ATTACHED_PUBLIC_KEY = 0x81;
const CERTIFICATE_VERSION = 0xa0;

function readAlgorithm(algorithm: Element | undefined, type: KeyType): KeyFile {
  const [oid, parameters] = membersOf(algorithm, 2);
  const file = identify(contentOf(oid, OID), type);
  if (!parameters) return file;
  throw invalid(
    `Found ${file.description} with parameters, which no lattice key has (RFC 9881, section 2). Export the key again without them.`,
  );
}

function wholeBytes(bits: Uint8Array): Uint8Array {
  if (bits[0] !== 0) throw damaged('the public key is not a whole number of bytes');
  return bits.subarray(1);
}

function readPublicKey(info: Element | undefined): KeyFile {
  const [algorithm, key] = membersOf(info, 2);
  const file = readAlgorithm(algorithm, 'public');
  return { ...file, publicKey: wholeBytes(contentOf(key, BIT_STRING)) };
}

/** Takes out the subject's key, and checks nothing else of the certificate. */
function readCertificate([signed]: Element[]): KeyFile {
  const fields = membersOf(signed, 10);
  if (fields.length < 6) throw notAKey('a certificate request or a revocation list');
  return readPublicKey(fields[fields[0]?.tag === CERTIFICATE_VERSION ? 6 : 5]);
}

function readPrivateKey(info: Element): KeyFile {
  const [version, algorithm, key, ...options] = membersOf(info, 5);
  const file = readAlgorithm(algorithm, 'private');
  if (options[0]?.tag === ATTRIBUTES) options.shift();
  if (options[0]?.tag === ATTACHED_PUBLIC_KEY) {
    file.publicKey = new Uint8Array(wholeBytes(contentOf(options.shift(), ATTACHED_PUBLIC_KEY)));
  }
  if (options.length > 0) throw damaged('an unknown field follows the private key');
  if (countOf(version) !== (file.publicKey ? 1 : 0)) throw damaged('its version is wrong');
  return { ...file, privateKey: new Uint8Array(contentOf(key, OCTET_STRING)) };
}

/** CBC's padding passes one wrong passphrase in 256, and what comes out is then noise. */
function parsePlaintext(der: Uint8Array): Element {
  try {
    const info = parseDer(der);
    membersOf(info, 5);
    return info;
  } catch {
    throw wrongPassphrase();
  }
}

async function readEncryptedKey(info: Element, passphrase?: Passphrase): Promise<KeyFile> {
  const [scheme, data] = membersOf(info, 2);
  const { decrypt } = await import('./pbes2.ts');
  const der = await decrypt(scheme, contentOf(data, OCTET_STRING), passphrase);
  try {
    return readPrivateKey(parsePlaintext(der));
  } finally {
    der.fill(0);
  }
}

export async function readContainer(der: Uint8Array, passphrase?: Passphrase): Promise<KeyFile> {
  const root = parseDer(der);
  const [first, second, third] = root.members.map(({ tag }) => tag);
  if (first === SEQUENCE && second === BIT_STRING) return readPublicKey(root);
  if (der.length > MAX_CONTAINER_BYTES) {
    throw overLimit('bytes for a private key or a certificate', MAX_CONTAINER_BYTES);
  }
  if (first === INTEGER && second === SEQUENCE) {
    if (countOf(root.members[0]) === 3) {
      throw notAKey('a PKCS#12 bundle', 'Take the key out: openssl pkcs12 -in FILE -nocerts');
    }
    return readPrivateKey(root);
  }
  if (first === SEQUENCE && second === OCTET_STRING) return readEncryptedKey(root, passphrase);
  if (first === SEQUENCE && third === BIT_STRING) return readCertificate(membersOf(root, 3));
  if (first === INTEGER && second === INTEGER) throw foreign('an RSA (PKCS#1) or DSA key');
  if (first === INTEGER && second === OCTET_STRING) throw foreign('an elliptic-curve (EC) key');
  throw notAKey('DER of some other kind');
}
