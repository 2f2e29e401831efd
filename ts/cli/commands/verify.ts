import { EXIT, usageError } from '../failure.ts';
import { readAtMost } from '../input.ts';
import { loadPublicKey } from '../key-file.ts';
import { checkMessages, type MessageOptions, streamMessage } from '../message.ts';
import { type Outcome, reportEach } from '../report.ts';
import { shown } from '../shown.ts';
import { isSignatureLength, signatureLengths } from '../signature-file.ts';

interface Options extends MessageOptions {
  signature?: string;
}

export async function verify(files: string[], options: Options): Promise<number> {
  const { context } = options;
  checkMessages(files, options, options.signature);
  if (options.signature === undefined && files.includes('-')) {
    throw usageError('Standard input has no FILE.sig. Give --signature FILE.');
  }
  if (options.signature !== undefined && files.length > 1) {
    throw usageError('--signature goes with one FILE only.');
  }
  const key = await loadPublicKey(options.key, options);
  const { name, sizes } = key.scheme;

  return reportEach(options, name, files, async (file): Promise<Outcome> => {
    const path = options.signature ?? `${file}.sig`;
    const signature = await readAtMost(path, sizes.signature);
    const whole = signature !== undefined && isSignatureLength(key.scheme, signature.length);
    // The file is opened either way, so that a missing one is an error and not a verdict.
    const valid = await streamMessage(
      file,
      async (chunks, task) => whole && key.verifyStream(signature, chunks, { ...task, context }),
    );
    if (valid) return { line: `${shown(file)}: valid`, fields: { signature: path, valid } };
    const reason = whole
      ? 'the signature does not match this file, key and context'
      : `${shown(path)} is not the ${signatureLengths(key.scheme)} raw bytes of a signature of ${name}`;
    return {
      line: `${shown(file)}: INVALID (${reason})`,
      fields: { signature: path, valid, reason },
      exit: EXIT.invalid,
    };
  });
}
