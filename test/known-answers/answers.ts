// The stored known answers, and how to get a set's answer from a wasm module or a native program.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Place, root } from '../../scripts/modules.ts';
import { buildNative, type NativeBackend } from '../../scripts/native.ts';
import type { Backend } from '../../ts/keys/types.ts';
import { type Counts, transcriptHash } from './transcript.ts';

export interface Answer extends Counts {
  sha256: string;
}

/** The largest sets have only the quick level, which for them is slow enough. */
export type Answers = Record<string, { quick: Answer; full?: Answer }>;

export const ANSWERS_FILE = join(root, 'test/known-answers/answers.json');

export const storedAnswers = (): Answers => JSON.parse(readFileSync(ANSWERS_FILE, 'utf8'));

export async function wasmAnswer({ module, index }: Place, backend: Backend, counts: Counts) {
  const bytes = readFileSync(join(root, `ts/wasm/${module.name}.${backend}.wasm`));
  return transcriptHash(await WebAssembly.compile(bytes), index, counts);
}

/** Rejects if the program fails or says anything on standard error, as a sanitizer does. */
export async function nativeAnswer(
  { set, module, index }: Place,
  backend: NativeBackend,
  counts: Counts,
  flags?: readonly string[],
) {
  const main = ['test/known-answers/transcript.c'];
  const program = await buildNative(module, backend, { flags, main });
  const request = [index, counts.keys, counts.signatures].map(String);
  const child = spawn(program.command, [...program.args, ...request]);
  const hash = createHash('sha256');
  let complaint = '';
  child.stdout.on('data', (bytes) => hash.update(bytes));
  child.stderr.on('data', (bytes) => {
    complaint += bytes;
  });
  const [code, signal] = await once(child, 'close');
  if (code !== 0 || complaint)
    throw new Error(`${set} ended with ${signal ?? code}.\n${complaint}`);
  return hash.digest('hex');
}
