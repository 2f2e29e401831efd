import { existsSync, statSync } from 'node:fs';
import { decodeSignature, MAX_SIGNATURE_FILE_BYTES } from '../../key-files/signature.ts';
import { reportEach } from '../each-file.ts';
import { EXIT, Failure, usageError } from '../failure.ts';
import { isFolder, readAtMost } from '../input.ts';
import { type Judge, judgeWith, type Verdict } from '../judge.ts';
import { loadPublicKey } from '../key-file.ts';
import { checkMessages, type MessageOptions } from '../message.ts';
import { type Turn, withMessage } from '../message-file.ts';
import type { Outcome } from '../report.ts';
import { shown } from '../shown.ts';
import { messagesAmong } from '../signature-file.ts';

interface Options extends MessageOptions {
  keyring?: string;
  signature?: string;
}

const UNCHECKED = "; the key is a certificate's, and the certificate itself was not checked";

async function loadJudge(options: Options): Promise<Judge> {
  const { key, keyring } = options;
  if (key !== undefined && keyring === undefined) {
    return judgeWith(await loadPublicKey(key, options));
  }
  if (key !== undefined || keyring === undefined) {
    throw usageError('Give either --key FILE or --keyring FILE.');
  }
  if (options.passphraseFile !== undefined) {
    throw usageError('A keyring holds no encrypted keys. Leave out --passphrase-file.');
  }
  return (await import('../keyring.ts')).loadKeyring(keyring, options);
}

function outcomeOf(file: string, path: string, { reason, certificate, signer }: Verdict): Outcome {
  const valid = reason === undefined;
  const verdict = valid ? `valid${signer ? `, by ${signer.words}` : ''}` : `INVALID (${reason})`;
  return {
    line: `${shown(file)}: ${verdict}${certificate ? UNCHECKED : ''}`,
    fields: {
      signature: path,
      valid,
      reason,
      key: signer?.fields,
      ...(certificate && { certificateChecked: false }),
    },
    exit: valid ? EXIT.ok : EXIT.invalid,
  };
}

/** Throws if `file` is not the kind that has a signature. */
function explainMissing(file: string, path: string): void {
  if (existsSync(file) && statSync(file).isDirectory()) throw isFolder(file);
  if (!file.endsWith('.sig')) return;
  throw new Failure(
    'ENOENT',
    `${shown(path)}: no such file. If ${shown(file)} is a signature, name the file that it signs.`,
  );
}

export async function verify(files: string[], options: Options): Promise<number> {
  const { context, signature } = options;
  checkMessages(files, options, options.keyring, signature);
  if (signature === undefined && files.includes('-')) {
    throw usageError('Standard input has no FILE.sig. Give --signature FILE.');
  }
  if (signature !== undefined && files.length > 1) {
    throw usageError('--signature goes with one FILE only.');
  }
  const judge = await loadJudge(options);

  const pathOf = (file: string) => signature ?? `${file}.sig`;

  async function verifyFile(file: string, turn: Turn): Promise<Verdict> {
    const path = pathOf(file);
    const contents = await readAtMost(path, MAX_SIGNATURE_FILE_BYTES).catch((error) => {
      if (signature === undefined && !existsSync(path)) explainMissing(file, path);
      throw error;
    });
    const bytes = decodeSignature(contents ?? new Uint8Array(0));
    // The file is opened either way, so that a missing one is an error and not a verdict.
    const verdict = await withMessage(file, turn, (message) =>
      judge.decide({ path, bytes }, message, { context }),
    );
    if (contents?.length === 0) verdict.reason = `${shown(path)} is empty`;
    return verdict;
  }

  return reportEach(
    options,
    { scheme: judge.scheme },
    messagesAmong(files),
    verifyFile,
    (file, verdict) => outcomeOf(file, pathOf(file), verdict),
  );
}
