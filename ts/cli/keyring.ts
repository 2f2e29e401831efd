// A file of several public PEM keys, or a JWK Set, any of whose keys may have signed. Loaded on first use.
import { isIssuer, type Link, linkOf } from '../key-files/chain.ts';
import { commentedOut } from '../key-files/comments.ts';
import { isBinary } from '../key-files/der.ts';
import { findJson, holdsJwk, keysOf } from '../key-files/jwk.ts';
import { isOurs } from '../key-files/oids.ts';
import { type Block, CERTIFICATE, decode, findBlocks, PRIVATE } from '../key-files/pem.ts';
import { toText } from '../key-files/read.ts';
import { LatticeError } from '../runtime/errors.ts';
import { pacer } from '../runtime/task.ts';
import { Failure } from './failure.ts';
import { SECRET_MEMBERS } from './holds-private-key.ts';
import type { Judge } from './judge.ts';
import { type Opened, openKey, withKeyFile } from './key-file.ts';
import { type EitherPublicKey, ForStudy, type SchemeOptions } from './schemes.ts';
import { escaped, shown } from './shown.ts';
import { isSignatureLength } from './signature-file.ts';

interface Entry {
  data: Uint8Array | string | object;
  block?: Block;
  kid?: string;
  /** Its label or its members say that it is a private key, of whatever algorithm. */
  secret?: boolean;
  /** A JWK that says that it is for something else. */
  alien?: boolean;
}

interface Member extends Opened<EitherPublicKey> {
  /** Its place in the file, from 1. */
  position: number;
  kid?: string;
}

/** One that lacks its type or its algorithm is damaged instead. */
function isAlien({ kty, alg, use }: Record<string, unknown>): boolean {
  if (use === 'enc') return true;
  if (kty !== 'AKP') return typeof kty === 'string';
  return typeof alg === 'string' && !isOurs({ name: alg });
}

/** Any other file is one entry, for the reader to open or to explain. */
async function entriesOf(bytes: Uint8Array): Promise<Entry[]> {
  const text = isBinary(bytes) ? '' : toText(bytes);
  const blocks = findBlocks(text);
  if (blocks.length > 0 && !holdsJwk(text)) {
    // DER and UTF-16 have zero bytes, and UTF-8 after UTF-16 still has its boundaries.
    const boundaries = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(
      '-----BEGIN',
    );
    if (/\0[^\0]/.test(text) || (boundaries && bytes[0] >= 0xfe)) {
      throw new LatticeError(
        'INVALID_KEY',
        'Found PEM together with DER, or with text in another encoding. Save every key as PEM, in UTF-8.',
      );
    }
    const keys = blocks.filter(({ label }) => !label.endsWith(' PARAMETERS'));
    return keys.map((block) => ({
      data: `-----BEGIN ${block.label}-----${block.body}-----END ${block.label}-----`,
      block,
      secret: PRIVATE.test(block.label),
    }));
  }
  if (/\}[\s,]*\{/.test(text) && holdsJwk(text) && !/"keys\\?"/.test(text)) {
    throw new LatticeError(
      'INVALID_KEY',
      'Found several JWKs that are not a JWK Set. Write them as { "keys": [first, second] }.',
    );
  }
  const json = blocks.length === 0 && (await findJson(text, pacer()));
  if (!json) return [{ data: bytes }];
  return keysOf(json).map((jwk) => ({
    data: jwk,
    kid: typeof jwk.kid === 'string' ? jwk.kid : undefined,
    secret: SECRET_MEMBERS.some((member) => jwk[member] !== undefined),
    alien: isAlien(jwk),
  }));
}

/** Puts the entry's place in front of an error. */
async function aboutEntry<T>(path: string, index: number, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof LatticeError)) throw error;
    throw new Failure(error.code, `${shown(path)}, key ${index + 1}: ${error.message}`);
  }
}

/** The certificates that issued another in the file, whatever that one's algorithm. */
async function issuersAmong(path: string, entries: Entry[]): Promise<Entry[]> {
  const links = new Map<Entry, Link>();
  for (const [i, entry] of entries.entries()) {
    const { block } = entry;
    if (!block || !CERTIFICATE.test(block.label)) continue;
    links.set(entry, await aboutEntry(path, i, async () => linkOf(await decode(block, pacer()))));
  }
  const all = [...links.values()];
  return [...links].filter(([, link]) => isIssuer(link, all)).map(([entry]) => entry);
}

const privateKeyFound = () =>
  new LatticeError(
    'WRONG_KEY_TYPE',
    'It is a private key, and a keyring is for sharing. Put its public key there in its place.',
  );

/** Keys of other algorithms are passed over, as RFC 7517 asks. A damaged key is an error. */
async function openEntry(
  path: string,
  { data, block, secret, alien }: Entry,
  options: SchemeOptions,
) {
  // Any word there may be meant to strike the key out.
  if (block && (block.commented || /[^\s"']/.test(block.prefix))) throw commentedOut();
  if (secret) throw privateKeyFound();
  if (alien) return undefined;
  const opened = await openKey(path, data, options).catch((error) => {
    if (error.code === 'PASSPHRASE_REQUIRED') throw privateKeyFound();
    if (error.code !== 'WRONG_SCHEME' || error instanceof ForStudy) throw error;
  });
  if (!opened) return undefined;
  const { key, certificate } = opened;
  if (key.type === 'public') return { key, certificate };
  key.dispose();
  throw privateKeyFound();
}

async function readKeyring(path: string, bytes: Uint8Array, options: SchemeOptions) {
  const entries = await entriesOf(bytes);
  const opened = [];
  for (const [i, entry] of entries.entries()) {
    opened.push(await aboutEntry(path, i, () => openEntry(path, entry, options)));
  }
  const issuers = await issuersAmong(path, entries);
  const members: Member[] = opened.flatMap((found, i) =>
    found && !issuers.includes(entries[i])
      ? { ...found, position: i + 1, kid: entries[i].kid }
      : [],
  );
  const others = entries.length - members.length - issuers.length;
  const passedOver =
    (issuers.length > 0 ? `; passed over as an issuer's certificate: ${issuers.length} more` : '') +
    (others > 0 ? `; passed over as not for this command: ${others} more` : '');
  if (members.length > 0) return { members, passedOver };
  throw new Failure(
    'WRONG_SCHEME',
    `${shown(path)} holds no signing key of a scheme that this command takes${passedOver}. Run lattice-sign schemes for those that it does.`,
  );
}

async function signerOf({ key, position, kid }: Member) {
  const scheme = key.scheme.name;
  const fingerprint = await key.fingerprint();
  const named = kid === undefined ? '' : `kid ${escaped(JSON.stringify(kid))}, `;
  return {
    words: `key ${position} (${named}${scheme}, fingerprint ${fingerprint})`,
    fields: { position, kid, scheme, fingerprint },
  };
}

export async function loadKeyring(path: string, options: SchemeOptions): Promise<Judge> {
  const { members, passedOver } = await withKeyFile(path, (bytes) =>
    readKeyring(path, bytes, options),
  );
  const keys = `${members.length} ${members.length === 1 ? 'key' : 'keys'} of ${shown(path)}`;

  return {
    async decide({ path, bytes }, message, options) {
      const fitting = members.filter(({ key }) => isSignatureLength(key.scheme, bytes.length));
      if (fitting.length === 0) {
        const reason = `${shown(path)} has the wrong length for the ${keys}, as raw bytes, base64 or hex`;
        return { reason: reason + passedOver };
      }
      // A set without contexts refuses one, which is an error only if no other key could have signed.
      const able = fitting.filter(({ key }) => !options.context || key.scheme.features.context);
      const candidates = able.length > 0 ? able : fitting;
      const valid = await message.verify(
        candidates.map(({ key }) => key),
        bytes,
        options,
      );
      const member = candidates[valid.indexOf(true)];
      if (member) return { signer: await signerOf(member), certificate: member.certificate };
      return {
        reason: `the signature does not match this file and context under the ${keys}${passedOver}`,
        certificate: candidates.some(({ certificate }) => certificate),
      };
    },
  };
}
