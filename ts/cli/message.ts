// The options that sign and verify share.
import { MAX_CONTEXT_BYTES } from '../generated/abi.ts';
import { usageError } from './failure.ts';
import { checkOneStandardInput } from './input.ts';
import type { KeyOptions } from './key-file.ts';
import type { ReportOptions } from './report.ts';
import { checkUtf8 } from './utf8.ts';
import { checkPipe } from './windows.ts';

export interface MessageOptions extends KeyOptions, ReportOptions {
  key?: string;
  context?: string;
}

export function checkMessages(
  files: string[],
  options: MessageOptions,
  ...inputs: (string | undefined)[]
): void {
  checkOneStandardInput([...files, options.key, options.passphraseFile, ...inputs]);
  if (files.includes('-')) checkPipe(0, "Name the file in place of '-'");
  checkUtf8(options.context ?? '', '--context', 'Give it as UTF-8 text');
  const size = Buffer.byteLength(options.context ?? '');
  if (size > MAX_CONTEXT_BYTES) {
    throw usageError(`--context is ${size} bytes long. Keep it within ${MAX_CONTEXT_BYTES}.`);
  }
}
