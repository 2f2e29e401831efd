// The eager part of importing: takes a raw key at once, or else copies the arguments and then loads
// the code that reads key files.

import { checkFileSize } from '../key-files/limits.ts';
import { looksLikeFile } from '../key-files/sniff.ts';
import type { KeyType } from '../key-files/types.ts';
import { invalidArgument, isObject, snapshot, toMessage, viewOf } from '../runtime/arguments.ts';
import { notImported } from '../runtime/errors.ts';
import { isPending, pacer, type TaskOptions } from '../runtime/task.ts';
import { type AnySet, type Imported, rawLengths } from './set.ts';
import type { Text } from './signer.ts';
import type { KeyData } from './types.ts';

function copyOf(data: KeyData, bytes: Uint8Array | undefined): Text | object {
  const file = typeof data === 'string' ? data : bytes;
  if (file !== undefined) {
    checkFileSize(file.length);
    return snapshot(file);
  }
  if (isObject(data)) return { ...data };
  throw invalidArgument('The key', 'bytes, the text of a PEM or JWK file, or a JWK object', data);
}

/** Even a module that is loaded takes `import()` a fifth of the time to verify under a new key. */
let reader: typeof import('./from-file.ts') | undefined;

/** `file` is our own copy. */
async function importFile(
  sets: readonly AnySet[],
  type: KeyType | undefined,
  file: Text | object,
  passphrase: Text | undefined,
  kid: string | undefined,
  task: TaskOptions,
): Promise<Imported> {
  const secret = passphrase === undefined ? undefined : snapshot(passphrase);
  const pace = pacer();
  try {
    reader ??= await import('./from-file.ts').catch(notImported);
    return await reader.keyFromFile(sets, type, file, secret, kid, task, pace);
  } finally {
    if (file instanceof Uint8Array) file.fill(0);
    if (secret instanceof Uint8Array) secret.fill(0);
  }
}

/** A key of one of the sets. With a `type` there is one set, and the bytes may be its raw key. */
export function importData(
  sets: readonly AnySet[],
  type: KeyType | undefined,
  data: KeyData,
  passphrase: unknown,
  kid: string | undefined,
  task: TaskOptions,
): Imported | Promise<Imported> {
  const secret = passphrase === undefined ? undefined : toMessage(passphrase, 'The passphrase');
  const [set] = sets;
  const bytes = typeof data === 'string' || isObject(data) ? undefined : viewOf(data);
  if (
    !type ||
    !bytes ||
    kid !== undefined ||
    !rawLengths(set, type).includes(bytes.length) ||
    looksLikeFile(bytes)
  ) {
    return importFile(sets, type, copyOf(data, bytes), secret, kid, task);
  }
  const { maker, encoding } = set;
  const core =
    type === 'public' ? maker.verifier(bytes, task) : maker.signer(encoding.readRaw(bytes), task);
  return isPending(core) ? core.then((core) => ({ set, core })) : { set, core };
}
