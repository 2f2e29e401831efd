import { readFileSync } from 'node:fs';
import { MAX_FILE_BYTES } from '../../key-files/limits.ts';
import { MAX_SIGNATURE_FILE_BYTES } from '../../key-files/signature.ts';
import { reportEach } from '../each-file.ts';
import { about, Failure, usageError } from '../failure.ts';
import { holdsPrivateKey } from '../holds-private-key.ts';
import { holdsSignature } from '../holds-signature.ts';
import { identity, statOf } from '../input.ts';
import { loadKey } from '../key-file.ts';
import { checkMessages, type MessageOptions } from '../message.ts';
import { type Turn, withMessage } from '../message-file.ts';
import { alreadyThere, checkBinaryOutput, inspectTarget, writeAtomically } from '../output.ts';
import { beforeBlocking } from '../print-queue.ts';
import { type Outcome, print, remark } from '../report.ts';
import type { EitherPublicKey } from '../schemes.ts';
import { shown } from '../shown.ts';
import { type Encoding, encodeSignature, messagesAmong } from '../signature-file.ts';

interface Options extends MessageOptions {
  key: string;
  encoding: Encoding;
  out?: string;
  force?: boolean;
  deterministic?: boolean;
}

const SMALL_FILE_BYTES = 1 << 20;

/** Signing again replaces a signature, and nothing else. True if there is one to replace. */
function mayReplace(
  target: string,
  inputs: Set<string>,
  named: Set<string>,
  key: EitherPublicKey,
  force = false,
): boolean {
  const old = inspectTarget(target);
  if (!old) return false;
  if (!old.isFile()) throw alreadyThere(target, 'It is not a plain file: choose another name');
  if (inputs.has(identity(old))) throw alreadyThere(target, 'It is an input of this command');
  // A file that is too large to be a key is no signature either.
  const contents = old.size > MAX_FILE_BYTES ? undefined : readFileSync(target);
  try {
    const isSig = target.endsWith('.sig');
    if (isSig && contents && contents.length <= MAX_SIGNATURE_FILE_BYTES) {
      if (contents.length === 0 || holdsSignature(contents, key)) return true;
    }
    if (contents && holdsPrivateKey(contents)) {
      throw alreadyThere(target, 'It holds a private key, which not even --force replaces');
    }
    const listed = named.has(identity(old));
    if (force && !listed) return true;
    const cause = isSig
      ? `It is not a signature of ${key.scheme.name}`
      : 'Its name does not end in .sig';
    const mend = listed ? 'rename it, since it is listed too' : 'give --force to replace it';
    throw alreadyThere(target, `${cause}: ${mend}`);
  } finally {
    contents?.fill(0);
  }
}

export async function sign(listed: string[], options: Options): Promise<number> {
  const { out, context, deterministic, encoding } = options;
  checkMessages(listed, options);
  if (out !== undefined && listed.length > 1) throw usageError('--out goes with one FILE only.');
  const files = messagesAmong(listed);
  const targetOf = (file: string) => out ?? (file === '-' ? '-' : `${file}.sig`);
  const printed = files.some((file) => targetOf(file) === '-');
  if (printed && files.length > 1) throw usageError("Sign standard input ('-') on its own.");
  if (printed && options.force)
    throw usageError('--force is for a file, not standard output. Leave it out.');
  if (printed && !options.json && encoding === 'raw') {
    checkBinaryOutput('A signature', '--encoding base64');
  }

  const { key } = await loadKey(options.key, options);
  if (key.type !== 'private') {
    throw new Failure(
      'WRONG_KEY_TYPE',
      `${shown(options.key)} is a public key, and signing needs a private one. Give the file that keygen wrote.`,
    );
  }
  // What the command reads, under whatever names. A file that is missing fails later.
  const paths = [...files, options.key, options.passphraseFile ?? options.key];
  const stats = new Map([...new Set([...paths, ...listed])].map((path) => [path, statOf(path)]));
  const identities = (names: string[]) =>
    new Set(
      names.map((name) => stats.get(name)).flatMap((found) => (found ? identity(found) : [])),
    );
  const [inputs, named] = [identities(paths), identities(listed)];
  const fingerprint = await key.publicKey.fingerprint();
  const by = `with the key ${fingerprint}`;

  const check = (target: string) => mayReplace(target, inputs, named, key.publicKey, options.force);

  const signFile = async (file: string, turn: Turn): Promise<Uint8Array> => {
    const input = stats.get(file);
    if (input && (!input.isFile() || input.size > SMALL_FILE_BYTES)) {
      // A refusal should not wait for a long file, nor Ctrl-C for a named pipe to open.
      if (!printed) await about(targetOf(file), () => check(targetOf(file)));
      if (!input.isFile() && !input.isDirectory()) await beforeBlocking();
    }
    return withMessage(file, turn, (message) => message.sign(key, { context, deterministic }));
  };

  function printSignature(file: string, signature: Uint8Array): Outcome {
    if (!options.json) {
      print(encodeSignature(signature, encoding));
      remark(`${shown(file)}: signed, ${by}`);
    }
    const text = (encoding: BufferEncoding) => Buffer.from(signature).toString(encoding);
    return {
      fields:
        encoding === 'hex' ? { signatureHex: text('hex') } : { signatureBase64: text('base64') },
    };
  }

  function saveSignature(file: string, signature: Uint8Array): Outcome {
    const target = targetOf(file);
    const replaced = writeAtomically(target, encodeSignature(signature, encoding), {
      mayReplace: () => check(target),
    });
    return {
      line: `${shown(file)}: signed, ${replaced ? 'replacing' : 'in'} ${shown(target)}, ${by}`,
      fields: { signature: target, replaced },
    };
  }

  const exit = await reportEach(
    options,
    { scheme: key.scheme.name, fingerprint },
    files,
    signFile,
    printed ? printSignature : saveSignature,
  );
  key.dispose();
  return exit;
}
