// The ASN.1 structures that hold a key: SubjectPublicKeyInfo and Certificate (RFC 5280), and
// OneAsymmetricKey and EncryptedPrivateKeyInfo (RFC 5958).
import { notImported } from '../runtime/errors.ts';
import { contentOf, countOf, membersOf, parseBer, parseDer, tryParsing } from './asn1.ts';
import { BIT_STRING, CONSTRUCTED, INTEGER, join, OCTET_STRING, OID, SEQUENCE } from './der.ts';
import { checkContainerSize } from './limits.ts';
import { dotted, identify } from './oids.ts';
import { OLDER_FALCON, unwrapped, withHeader } from './older-falcon.ts';
import { damaged, foreign, invalidKey, notAKey, wrongPassphrase } from './refusals.ts';
import type { Element, KeyFile, KeyType, Passphrase } from './types.ts';

const ATTRIBUTES = 0xa0;
const ATTACHED_PUBLIC_KEY = 0x81;
const CERTIFICATE_VERSION = 0xa0;

function readAlgorithm(algorithm: Element | undefined, type: KeyType): KeyFile {
  const [oid, parameters] = membersOf(algorithm, 2);
  const file = identify(contentOf(oid, OID), type);
  if (!parameters) return file;
  throw invalidKey(
    `Found ${file.description} with parameters, which no lattice key has (RFC 9881, section 2). Export the key again without them.`,
  );
}

const olderFalcon = ({ members }: Element) => OLDER_FALCON[dotted(members[0].content)];

function wholeBytes(bits: Uint8Array): Uint8Array {
  if (bits[0] !== 0) throw damaged('the public key is not a whole number of bytes');
  return bits.subarray(1);
}

function readPublicKey(info: Element | undefined): KeyFile {
  const [algorithm, key] = membersOf(info, 2);
  const file = readAlgorithm(algorithm, 'public');
  const bytes = wholeBytes(contentOf(key, BIT_STRING));
  const older = olderFalcon(algorithm);
  file.publicKey = older ? unwrapped(older.logN, bytes) : bytes;
  return file;
}

/** Finds these fields, and checks nothing else of the certificate. */
export function certificateFields(certificate: Element) {
  const fields = membersOf(membersOf(certificate, 3)[0], 10);
  if (fields.length < 6) throw notAKey('a certificate request or a revocation list');
  const [issuer, , subject, key] = fields.slice(fields[0].tag === CERTIFICATE_VERSION ? 3 : 2);
  return { issuer, subject, key };
}

/** BER may cut it into segments. */
function attachedKey({ tag, content, members }: Element): Uint8Array {
  const segments =
    tag & CONSTRUCTED ? members.map((part) => contentOf(part, BIT_STRING)) : [content];
  return join(segments.map(wholeBytes));
}

function readPrivateKey(info: Element): KeyFile {
  const [version, algorithm, key, ...options] = membersOf(info, 5);
  const file = readAlgorithm(algorithm, 'private');
  if (options[0]?.tag === ATTRIBUTES) options.shift();
  if ((options[0]?.tag & ~CONSTRUCTED) === ATTACHED_PUBLIC_KEY) {
    const bytes = attachedKey(options.shift() as Element);
    const older = olderFalcon(algorithm);
    file.publicKey = older ? withHeader(older.logN, bytes) : bytes;
  }
  if (options.length > 0) throw damaged('an unknown field follows the private key');
  if (countOf(version) !== (file.publicKey ? 1 : 0)) throw damaged('its version is wrong');
  return { ...file, privateKey: new Uint8Array(contentOf(key, OCTET_STRING)) };
}

/** CBC's padding passes one wrong passphrase in 256, and what comes out is then noise. */
function parsePlaintext(der: Uint8Array): Element {
  const info = tryParsing(parseBer, der);
  if (info?.tag === SEQUENCE && info.members[0]?.tag === INTEGER) return info;
  throw wrongPassphrase();
}

async function readEncryptedKey(info: Element, passphrase?: Passphrase): Promise<KeyFile> {
  const [scheme, data] = membersOf(info, 2);
  const { decrypt } = await import('./pbes2.ts').catch(notImported);
  const der = await decrypt(scheme, contentOf(data, OCTET_STRING), passphrase);
  try {
    return readPrivateKey(parsePlaintext(der));
  } finally {
    der.fill(0);
  }
}

const tagsOf = (root: Element) => root.members.map(({ tag }) => tag);

function readRoot(root: Element, size: number, passphrase?: Passphrase) {
  const [first, second, third] = tagsOf(root);
  if (first === SEQUENCE && second === BIT_STRING) return readPublicKey(root);
  checkContainerSize(size);
  if (first === INTEGER && second === SEQUENCE) {
    if (countOf(root.members[0]) === 3) {
      throw notAKey('a PKCS#12 bundle', 'Take the key out: openssl pkcs12 -in FILE -nocerts');
    }
    return readPrivateKey(root);
  }
  if (first === SEQUENCE && second === OCTET_STRING) return readEncryptedKey(root, passphrase);
  if (first === SEQUENCE && third === BIT_STRING) {
    return { ...readPublicKey(certificateFields(root).key), certificate: true };
  }
  if (first === INTEGER && second === INTEGER) throw foreign('an RSA (PKCS#1) or DSA key');
  if (first === INTEGER && second === OCTET_STRING) throw foreign('an elliptic-curve (EC) key');
  throw notAKey('DER of some other kind');
}

/** A private key may be in BER (RFC 5958, section 2). This also says why a file is neither. */
async function readBer(bytes: Uint8Array, passphrase?: Passphrase): Promise<KeyFile> {
  const copy = new Uint8Array(bytes);
  try {
    const root = parseBer(copy);
    if (tagsOf(root).every((tag) => (tag & ~CONSTRUCTED) !== BIT_STRING)) {
      return await readRoot(root, copy.length, passphrase);
    }
    throw invalidKey(
      'Found a public key or a certificate in BER, where RFC 5280 wants DER. Write it again: openssl pkey -pubin, or openssl x509',
    );
  } finally {
    copy.fill(0);
  }
}

export function readContainer(
  bytes: Uint8Array,
  passphrase?: Passphrase,
): KeyFile | Promise<KeyFile> {
  const root = tryParsing(parseDer, bytes);
  return root ? readRoot(root, bytes.length, passphrase) : readBer(bytes, passphrase);
}
