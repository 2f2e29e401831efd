// A verifier that has three files, and knows nothing else.
import { importKey, LatticeError, type PublicKey, type Scheme } from 'lattice-signatures';
import { allSets } from '../catalog.ts';
import type { Task } from './task.ts';

export interface Files {
  key: File;
  signature: File;
  message: File;
}

const SEED_BYTES = 32;

/** Is asked before a private key is expanded, which for some sets takes much memory. */
type MayExpand = (set: string) => Promise<boolean>;

/** The largest sets that the file has room for come first, so that a huge file is read only once. */
function candidatesFor(size: number): Scheme[] {
  const slack = ({ sizes }: Scheme) =>
    size > sizes.publicKey ? size - sizes.publicKey : Number.MAX_SAFE_INTEGER;
  // Raw bytes do not name their set, and anything of the right length could pass for them.
  const isRaw = ({ sizes }: Scheme) => size === sizes.publicKey || size === SEED_BYTES;
  return allSets.filter((scheme) => !isRaw(scheme)).sort((a, b) => slack(a) - slack(b));
}

/** `importKey` leaves out the papers' sets on purpose, so each set is asked in turn. */
async function openKey(file: File, mayExpand: MayExpand, task: Task): Promise<PublicKey> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  for (const scheme of candidatesFor(bytes.length)) {
    try {
      return await scheme.importPublicKey(bytes, task);
    } catch (error) {
      const code = error instanceof LatticeError && error.code;
      if (code === 'WRONG_SCHEME') continue;
      // Its cause says the same, without the length that this one set's raw keys have.
      if (code === 'INVALID_KEY') throw (error as Error).cause ?? error;
      if (code === 'PASSPHRASE_REQUIRED') {
        throw new Error('This private key is encrypted. Verifying needs only the public key.');
      }
      if (code !== 'WRONG_KEY_TYPE') throw error;
      if (!(await mayExpand(scheme.name))) throw new Error('It was left unopened.');
      return (await scheme.importPrivateKey(bytes, task)).publicKey;
    }
  }
  // No set will have it, and this refusal says best what the file is instead.
  const key = await importKey(bytes, task);
  return key.type === 'public' ? key : key.publicKey;
}

export async function verifyFiles(files: Files, mayExpand: MayExpand, task: Task) {
  const key = await openKey(files.key, mayExpand, task).catch((cause) => {
    throw new Error(`${files.key.name} did not open as a key. ${cause.message}`, { cause });
  });
  const { name, sizes } = key.scheme;
  if (files.signature.size > sizes.signature) return { set: name, valid: false };
  const signature = await files.signature.arrayBuffer();
  return { set: name, valid: await key.verifyStream(signature, files.message, task) };
}
