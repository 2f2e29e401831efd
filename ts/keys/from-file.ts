// From a key file to a key: finds the set, and checks that the file's parts fit it and each other.
import { isOurs } from '../key-files/oids.ts';
import { readKeyFile } from '../key-files/read.ts';
import { invalidKey } from '../key-files/refusals.ts';
import { looksLikeFile } from '../key-files/sniff.ts';
import type { KeyFile, KeyType } from '../key-files/types.ts';
import { checkType } from '../runtime/arguments.ts';
import { sameBytes } from '../runtime/bytes.ts';
import { LatticeError } from '../runtime/errors.ts';
import { abortable, type Pace, type TaskOptions } from '../runtime/task.ts';
import { readPkcs8 } from './pkcs8.ts';
import { type AnySet, type Imported, rawLengths, type SecretInFile } from './set.ts';
import type { PrivateCore, Text } from './signer.ts';

// For /webcrypto, which so loads no other file.
export { isStrictPkcs8 } from './pkcs8.ts';

const explainLength = ({ name, encoding }: AnySet, type: KeyType, bytes: Uint8Array) =>
  encoding.explainLength?.(name, type, bytes);

/** Bytes that are no file may have been meant as a raw key. */
function explainRaw(
  error: LatticeError,
  set: AnySet,
  type: KeyType | undefined,
  bytes: Uint8Array,
) {
  const { length } = bytes;
  const add = (text: string) =>
    new LatticeError('INVALID_KEY', `${error.message} ${text}.`, { cause: error });
  if (!type) return add("A raw key opens only through its own scheme's import");
  const other = type === 'public' ? 'private' : 'public';
  const lengths = rawLengths(set, type);
  const wanted =
    lengths.length > 2 ? `${lengths[0]} to ${Math.max(...lengths)}` : lengths.join(' or ');
  const sizes = `A raw ${set.name} ${type} key is ${wanted} bytes long, not ${length}`;
  return rawLengths(set, other).includes(length)
    ? new LatticeError('WRONG_KEY_TYPE', `${sizes}, which is the length of a ${other} key.`)
    : (explainLength(set, type, bytes) ?? add(sizes));
}

export const isKeyOf = ({ name, oid }: AnySet, { algorithm }: KeyFile) =>
  'oid' in algorithm ? oid === algorithm.oid : name === algorithm.name;

function findSet(sets: readonly AnySet[], file: KeyFile): AnySet {
  const found = sets.find((set) => isKeyOf(set, file));
  if (found) return found;
  const { algorithm, description, composite } = file;
  const names = sets.map(({ name }) => name).join(', ');
  const ofComposites = !!sets[0].refuse;
  const wanted =
    sets.length === 1
      ? `this scheme takes ${names} keys`
      : ofComposites
        ? 'importCompositeKey takes keys of composite ML-DSA'
        : `importKey takes keys of ${names}`;
  const mend = composite
    ? 'Use importCompositeKey, from lattice-signatures/composite'
    : !isOurs(algorithm)
      ? 'No set of this package has that algorithm'
      : sets.length === 1 || ofComposites
        ? "Use importKey, or the key's own scheme"
        : 'A set of lattice-signatures/paper imports its own keys';
  throw new LatticeError('WRONG_SCHEME', `Found ${description}, but ${wanted}. ${mend}.`);
}

function checkKeyType(wanted: KeyType | undefined, found: KeyType): void {
  if (!wanted || found === wanted) return;
  throw new LatticeError(
    'WRONG_KEY_TYPE',
    wanted === 'private'
      ? 'Found a public key where a private one is needed. Use the private key file.'
      : 'Found a private key where a public one is needed. Import it with importPrivateKey, and take its publicKey.',
  );
}

function secretOf(set: AnySet, file: KeyFile, bytes: Uint8Array): SecretInFile {
  const { name, encoding } = set;
  const jwk = 'name' in file.algorithm;
  const { secret, size } = jwk
    ? { secret: encoding.readJwk(bytes), size: bytes.length }
    : readPkcs8(set, bytes);
  if (secret) return secret;
  throw (
    explainLength(set, 'private', bytes) ??
    invalidKey(
      jwk
        ? `The JWK's "priv" is ${size} bytes long, where ${name} has ${encoding.rawBytes[0]}. Use an undamaged key file.`
        : `Found ${file.description} that holds ${size} bytes, in none of ${encoding.expected}. Use an undamaged key file.`,
    )
  );
}

function checkConsistency(signer: PrivateCore, secret: SecretInFile, file: KeyFile): void {
  const { seed, encoded } = secret;
  const differs = ({ publicKey }: SecretInFile) =>
    publicKey && !sameBytes(signer.verifier.encode(), publicKey);
  const derived = seed && encoded && signer.encode();
  const mismatch =
    (derived && !sameBytes(derived, encoded) && 'expanded key') ||
    ([secret, file].some(differs) && 'public key');
  derived?.fill(0);
  if (!mismatch) return;
  signer.dispose();
  throw invalidKey(
    `The file is inconsistent: its ${mismatch} does not follow from its ${seed ? 'seed' : 'private key'}. Use an undamaged key file.`,
  );
}

export async function coreOf(set: AnySet, file: KeyFile, task: TaskOptions) {
  const { publicKey, privateKey } = file;
  if (publicKey && publicKey.length !== set.sizes.publicKey) {
    throw (
      explainLength(set, 'public', publicKey) ??
      invalidKey(
        `The file's public key is ${publicKey.length} bytes long, where ${set.name} has ${set.sizes.publicKey}. Use an undamaged key file.`,
      )
    );
  }
  if (!privateKey) {
    return set.maker.verifier(publicKey as Uint8Array, task);
  }
  const secret = secretOf(set, file, privateKey);
  const signer = await set.maker.signer(secret, task);
  checkConsistency(signer, secret, file);
  return signer;
}

const wipe = ({ privateKey }: KeyFile) => privateKey?.fill(0);

export async function keyFromFile(
  sets: readonly AnySet[],
  type: KeyType | undefined,
  data: Text | object,
  passphrase: Text | undefined,
  kid: string | undefined,
  task: TaskOptions,
  pace: Pace,
): Promise<Imported> {
  checkType(kid, 'string', 'kid');
  let reading = readKeyFile(data, passphrase, pace, kid);
  if (data instanceof Uint8Array) {
    reading = reading.catch((error) => {
      const maybeRaw = error?.code === 'INVALID_KEY' && !looksLikeFile(data);
      throw maybeRaw ? explainRaw(error, sets[0], type, data) : error;
    });
  }
  let file: KeyFile | undefined;
  try {
    file = await abortable(reading, task.signal);
    const set = findSet(sets, file);
    checkKeyType(type, file.type);
    return { set, core: await coreOf(set, file, task) };
  } finally {
    // After an abort, the file may be read only later.
    if (file) wipe(file);
    else reading.then(wipe, () => {});
  }
}
