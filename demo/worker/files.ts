// A verifier that has three files, and knows nothing else.
import { importKey, LatticeError, type PublicKey } from 'lattice-signatures';
import type { CompositePublicKey } from 'lattice-signatures/composite';
import { readKeyFile } from '../../ts/key-files/read.ts';
import { decodeSignature, MAX_SIGNATURE_FILE_BYTES } from '../../ts/key-files/signature.ts';
import { type AnyScheme, allSets } from '../catalog.ts';
import { BadInput } from '../ui/failure.ts';
import { watchConstant } from './constant.ts';
import type { Task } from './task.ts';

export interface Files {
  key: File;
  signature: File;
  message: File;
}

export interface Answer {
  set: string;
  valid: boolean;
  /** Once decoded from any base64 or hex. */
  signatureBytes: number;
  /** The key is a certificate's, of which nothing was checked. */
  certificate: boolean;
}

const SEED_BYTES = 32;
const CONTEXT_BYTES = 255;

type AnyPublicKey = PublicKey | CompositePublicKey;

/** Is awaited before a private key is expanded, which for some sets takes much memory. */
type BeforeExpanding = (set: string) => Promise<void>;

/** The largest sets that the file has room for come first, so that a huge file is read only once. */
function candidatesFor(size: number): AnyScheme[] {
  const slack = ({ sizes }: AnyScheme) =>
    size > sizes.publicKey ? size - sizes.publicKey : Number.MAX_SAFE_INTEGER;
  // Raw bytes do not name their set, and anything of the right length could pass for them.
  const isRaw = ({ sizes }: AnyScheme) => size === sizes.publicKey || size === SEED_BYTES;
  return allSets.filter((scheme) => !isRaw(scheme)).sort((a, b) => slack(a) - slack(b));
}

/** `importKey` leaves out the composites and the papers' sets, so each set is asked in turn. */
async function openKey(bytes: Uint8Array, beforeExpanding: BeforeExpanding, task: Task) {
  for (const scheme of candidatesFor(bytes.length)) {
    const open = (getKey: (watched: Task) => Promise<AnyPublicKey>) =>
      watchConstant(scheme.name, task, getKey);
    try {
      return await open((watched) => scheme.importPublicKey(bytes, watched));
    } catch (error) {
      const code = error instanceof LatticeError && error.code;
      if (code === 'WRONG_SCHEME') continue;
      // Its cause says the same, without the length that this one set's raw keys have.
      if (code === 'INVALID_KEY') throw (error as Error).cause ?? error;
      if (code === 'PASSPHRASE_REQUIRED') {
        throw new Error('This private key is encrypted. Verifying needs only the public key.');
      }
      if (code !== 'WRONG_KEY_TYPE') throw error;
      await beforeExpanding(scheme.name);
      return open(async (watched) => (await scheme.importPrivateKey(bytes, watched)).publicKey);
    }
  }
  // No set will have it, and this refusal says best what the file is instead.
  const key = await importKey(bytes, task);
  return key.type === 'public' ? key : key.publicKey;
}

export async function verifyFiles(
  files: Files,
  context: string,
  beforeExpanding: BeforeExpanding,
  task: Task,
): Promise<Answer> {
  if (new Blob([context]).size > CONTEXT_BYTES) {
    throw new BadInput(`A context is at most ${CONTEXT_BYTES} bytes long.`);
  }
  const bytes = new Uint8Array(await files.key.arrayBuffer());
  const key = await openKey(bytes, beforeExpanding, task).catch((cause) => {
    if (['WASM_UNAVAILABLE', 'OUT_OF_MEMORY'].includes(cause.code)) throw cause;
    throw new BadInput(`${files.key.name} did not open as a key. ${cause.message}`, { cause });
  });
  const { name, features } = key.scheme;
  if (context && !features.context) {
    throw new BadInput(`${name} signatures have no context. Empty that field.`);
  }
  // A key object does not say what kind of file it came from.
  const { certificate = false, privateKey } = await readKeyFile(bytes);
  privateKey?.fill(0);
  const refusal = { set: name, valid: false, signatureBytes: files.signature.size, certificate };
  if (files.signature.size > MAX_SIGNATURE_FILE_BYTES) return refusal;
  const signature = decodeSignature(new Uint8Array(await files.signature.arrayBuffer()));
  const valid = await key.verifyStream(signature, files.message, { context, ...task });
  return { ...refusal, valid, signatureBytes: signature.length };
}
