// The format of a key file that is to be written.
import { extname } from 'node:path';
import { usageError } from './failure.ts';
import type { FileFormat } from './key-file.ts';
import { shown } from './shown.ts';

export interface FormatOptions {
  out: string;
  format?: FileFormat;
}

const BY_EXTENSION: Record<string, FileFormat | undefined> = {
  '.pem': 'pem',
  '.der': 'der',
  '.jwk': 'jwk',
  '.json': 'jwk',
};

export function formatOf({ out, format }: FormatOptions): FileFormat {
  const named = BY_EXTENSION[extname(out).toLowerCase()];
  if (!format || !named || format === named) return format ?? named ?? 'pem';
  throw usageError(
    `--format ${format} contradicts the name ${shown(out)}. End the name in .${format}, or leave out --format.`,
  );
}
