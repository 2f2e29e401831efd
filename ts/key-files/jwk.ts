// RFC 9964's AKP keys, as objects or as text.
import type { Pace } from '../runtime/task.ts';
import { readBase64url } from './base64.ts';
import { commentedOut, isCommentedOut, lastLine } from './comments.ts';
import { isCompositeAlg, noCompositeJwk } from './composite-sets.ts';
import { checkFileSize, MAX_ELEMENTS, overLimit } from './limits.ts';
import { ambiguous, cutShort, damaged, foreign, invalidKey, notAKey } from './refusals.ts';
import type { KeyFile, KeyType } from './types.ts';
import { partsOf, withoutSpace, withoutSpaceOrBackslashes } from './white-space.ts';

type Members = Record<string, unknown>;

const FOREIGN = new Map<unknown, string>([
  ['RSA', 'an RSA JWK'],
  ['EC', 'an elliptic-curve (EC) JWK'],
  ['OKP', 'an Edwards- or Montgomery-curve (OKP) JWK'],
  ['oct', 'a symmetric (oct) JWK'],
]);

/** The keys of a JWK Set, or the object itself. */
export function keysOf(object: object): Members[] {
  const { kty, keys } = object as Members;
  if (kty !== undefined || !Array.isArray(keys)) return [object as Members];
  if (keys.length === 0) throw notAKey('an empty JWK Set');
  return Array.from(keys, Object);
}

/** A `kid` often comes from a token that anyone can write, so no message quotes it. */
function chooseKey(keys: Members[], kid: string | undefined): Members {
  if (kid === undefined) {
    if (keys.length === 1) return keys[0];
    throw ambiguous(keys.length, 'keys in a JWK Set', 'Pick one with the option "kid"');
  }
  const named = keys.filter((key) => key.kid === kid);
  if (named.length === 0) {
    throw invalidKey('No key here has that "kid". If the keys have been rotated, get them again.');
  }
  // Keys of different types may share one (RFC 7517, section 4.5).
  const ours = named.filter(({ kty }) => kty === 'AKP');
  if (ours.length > 1) throw ambiguous(ours.length, 'keys with that "kid"', 'Give each its own');
  return ours[0] ?? named[0];
}

function bytesOf(jwk: Members, member: 'pub' | 'priv', pace: Pace) {
  const text = jwk[member];
  if (typeof text !== 'string') throw damaged(`the JWK has no "${member}" text`);
  checkFileSize(text.length);
  return readBase64url(text, `the base64url text of "${member}"`, pace);
}

function checkPurpose({ use, key_ops: operations }: Members, type: KeyType): void {
  if (use !== undefined && use !== 'sig') {
    throw invalidKey('The JWK is not for signatures: its "use" is not "sig". Use a signing key.');
  }
  if (operations === undefined) return;
  if (
    !Array.isArray(operations) ||
    operations.some((name) => typeof name !== 'string') ||
    new Set(operations).size < operations.length
  ) {
    throw invalidKey(
      'The JWK\'s "key_ops" is not a list of different names. Correct it or remove it.',
    );
  }
  const needed = type === 'private' ? 'sign' : 'verify';
  // "sign" does for a public key too: it is what deleting "priv" from a signing key leaves.
  if (operations.includes(needed) || operations.includes('sign')) return;
  throw invalidKey(
    `The ${type} JWK may not ${needed}: its "key_ops" lacks "${needed}". Use a key that is meant for that.`,
  );
}

function typeOf(jwk: Members): KeyType {
  if (jwk.priv !== undefined) return 'private';
  // Taken for a public key, such a file would be passed on with its secret.
  const misplaced = ['d', 'seed'].find((member) => jwk[member] !== undefined);
  if (!misplaced) return 'public';
  throw invalidKey(
    `The JWK has "${misplaced}", but an AKP key keeps its seed in "priv". Rename it, or remove it for a public key.`,
  );
}

export async function readJwk(object: object, pace: Pace, kid?: string): Promise<KeyFile> {
  const jwk = chooseKey(keysOf(object), kid);
  const { kty, alg } = jwk;
  const other = FOREIGN.get(kty);
  if (other) throw foreign(other);
  if (kty !== 'AKP') throw notAKey('an object whose "kty" is not "AKP"');
  if (typeof alg !== 'string' || !/^[\w+-]{1,40}$/.test(alg)) {
    throw invalidKey('The JWK names no scheme. Give it an "alg", such as "ML-DSA-65".');
  }
  if (isCompositeAlg(alg)) throw noCompositeJwk();
  const type = typeOf(jwk);
  checkPurpose(jwk, type);
  return {
    algorithm: { name: alg },
    description: `a ${type} JWK of the algorithm ${alg}`,
    type,
    publicKey: await bytesOf(jwk, 'pub', pace),
    ...(type === 'private' && { privateKey: await bytesOf(jwk, 'priv', pace) }),
  };
}

export const holdsJwk = (text: string) => text.includes('"') && /"kty\\?"/.test(text);

const KID = /("kid" {0,9}: {0,9}"(?:[^"\\\p{Cc}]|\\.){1,1024}")/u;

/** The JWK's JSON in `text`, whatever stands around it, or undefined if there is none. */
export async function findJson(text: string, pace: Pace): Promise<object | undefined> {
  const start = text.search(/\{[\s\\nrt]{0,256}"/);
  if (start < 0 || !/"(kty|keys)\\?"/.test(text)) return undefined;
  if (isCommentedOut(text, start, lastLine(text.slice(0, start)))) throw commentedOut();
  const end = text.lastIndexOf('}');
  if (end < start) throw cutShort('its JSON has no closing brace');
  const json = text.slice(start, end + 1);
  await pace();
  if (json.split(/[[{,]/, MAX_ELEMENTS + 2).length > MAX_ELEMENTS + 1) {
    throw overLimit('JSON members and brackets', MAX_ELEMENTS);
  }
  // Outside a "kid", white space and backslashes in what we read come from wrapping or quoting.
  const quoted = json[json.indexOf('"') - 1] === '\\';
  const parts = [];
  for (const [i, piece] of json.split(KID).entries()) {
    for (const part of partsOf(piece)) {
      await pace();
      parts.push(i % 2 ? part : (quoted ? withoutSpaceOrBackslashes : withoutSpace)(part));
    }
  }
  const tidied = parts.join('');
  await pace();
  try {
    return JSON.parse(tidied);
  } catch {
    // The engine's error quotes the text, so it is not passed on.
    throw damaged('its JSON does not parse (look for a stray comma or quote)');
  }
}
