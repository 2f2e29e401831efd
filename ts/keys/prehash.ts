// ML-DSA on a message that is hashed elsewhere: HashML-DSA (FIPS 204, 5.4) and external μ.
import { join, objectIdentifier } from '../key-files/der.ts';
import {
  type Bytes,
  checkOptions,
  invalidArgument,
  type Message,
  NO_OPTIONS,
  toBytes,
} from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';
import { checkTask, TASK_OPTIONS, type TaskOptions } from '../runtime/task.ts';
import { type Inside, inside, type PrivateKey, type PublicKey } from './keys.ts';
import {
  contextOf,
  messageOf,
  SIGN_OPTIONS,
  signingOptions,
  toSignature,
  VERIFY_OPTIONS,
} from './options.ts';
import type { Signable, Text } from './signer.ts';
import { hashStream } from './stream.ts';
import type { SignOptions, StreamSource, VerifyOptions } from './types.ts';

const MU_BYTES = 64;

/** Digest lengths, in the order of the hashes' identifiers: 1 to 12 under HASH_ARC. */
const HASHES = {
  'SHA-256': 32,
  'SHA-384': 48,
  'SHA-512': 64,
  'SHA-224': 28,
  'SHA-512/224': 28,
  'SHA-512/256': 32,
  'SHA3-224': 28,
  'SHA3-256': 32,
  'SHA3-384': 48,
  'SHA3-512': 64,
  SHAKE128: 32,
  SHAKE256: 64,
};
const HASH_ARC = '2.16.840.1.101.3.4.2';

export type HashName = keyof typeof HASHES;

export interface PrehashOptions {
  /** The function that made the digest. */
  hash: HashName;
}

function prehashing<Core>({ set, core }: Inside<Core>): Core {
  if (set.prehashes) return core;
  throw new LatticeError(
    'UNSUPPORTED',
    `${set.name} does not have this mode of ML-DSA. Use sign and verify.`,
  );
}

function prehashed(digest: Bytes, hash: HashName, context: Text | undefined): Signable {
  const names = Object.keys(HASHES);
  if (!names.includes(hash)) throw invalidArgument('hash', `one of ${names.join(', ')}`, hash);
  const oid = objectIdentifier(`${HASH_ARC}.${names.indexOf(hash) + 1}`);
  const message = join([...oid, toBytes(digest, `A ${hash} digest`, HASHES[hash])]);
  return { message, context, form: 'prehashed' };
}

const externalMu = (mu: Bytes): Signable => ({
  message: toBytes(mu, 'mu', MU_BYTES),
  form: 'digest',
});

function sign(key: PrivateKey, item: Signable, hedged: boolean) {
  return prehashing(inside(key, 'private')).sign(item, hedged).slice();
}

function verify(key: PublicKey, signature: Bytes, { message, context, form }: Signable): boolean {
  const item = { signature: toSignature(signature), message, context, form };
  return prehashing(inside(key, 'public')).verify(item);
}

/** HashML-DSA. Its signatures are not those of `sign`: check them with `verifyPrehashed`. */
export function signPrehashed(
  privateKey: PrivateKey,
  digest: Bytes,
  options: SignOptions & PrehashOptions,
  ...rest: []
): Uint8Array<ArrayBuffer> {
  checkOptions(options, ['hash', ...SIGN_OPTIONS], rest);
  const { context, hedged } = signingOptions(inside(privateKey, 'private').set, options);
  return sign(privateKey, prehashed(digest, options?.hash, context), hedged);
}

export function verifyPrehashed(
  publicKey: PublicKey,
  signature: Bytes,
  digest: Bytes,
  options: VerifyOptions & PrehashOptions,
  ...rest: []
): boolean {
  checkOptions(options, ['hash', ...VERIFY_OPTIONS], rest);
  return verify(publicKey, signature, prehashed(digest, options?.hash, contextOf(options)));
}

/** The 64 bytes that stand for a message under a public key and a context. */
export function computeMu(
  publicKey: PublicKey,
  message: Message,
  options?: VerifyOptions,
  ...rest: []
): Uint8Array<ArrayBuffer> {
  checkOptions(options, VERIFY_OPTIONS, rest);
  const item = { context: contextOf(options), message: messageOf(message) };
  return prehashing(inside(publicKey, 'public')).digest(item).slice();
}

/** `computeMu` of a stream, in constant memory. */
export async function computeMuStream(
  publicKey: PublicKey,
  source: StreamSource,
  options?: VerifyOptions & TaskOptions,
  ...rest: []
): Promise<Uint8Array<ArrayBuffer>> {
  const key = () => inside(publicKey, 'public');
  const mu = await hashStream(source, key, () => {
    const task = checkTask(options, [...VERIFY_OPTIONS, ...TASK_OPTIONS], rest);
    const context = contextOf(options);
    return [prehashing(key()).digesting(context), task];
  });
  return mu as Uint8Array<ArrayBuffer>;
}

/** Gives an ordinary signature of the message that `mu` was computed from. */
export function signMu(
  privateKey: PrivateKey,
  mu: Bytes,
  options?: Pick<SignOptions, 'deterministic'>,
  ...rest: []
): Uint8Array<ArrayBuffer> {
  checkOptions(options, ['deterministic'], rest);
  const { hedged } = signingOptions(inside(privateKey, 'private').set, options);
  return sign(privateKey, externalMu(mu), hedged);
}

/** It takes no context: that went into `mu`. */
export function verifyMu(publicKey: PublicKey, signature: Bytes, mu: Bytes): boolean;
export function verifyMu(
  key: PublicKey,
  signature: Bytes,
  mu: Bytes,
  options?: object,
  ...rest: []
) {
  checkOptions(options, NO_OPTIONS, rest);
  return verify(key, signature, externalMu(mu));
}
