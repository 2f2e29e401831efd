// A file that is signed or verified: at once if it is small, on another core if it is one of several
// large ones, and otherwise as a stream.
import { readFileSync } from 'node:fs';
import type { WasmVerifier } from '../engine/signing.ts';
import { inside, type PublicKey } from '../keys/keys.ts';
import { contextOf, signingOptions } from '../keys/options.ts';
import type { Hashing, Verifier } from '../keys/signer.ts';
import type { SignOptions, VerifyOptions } from '../keys/types.ts';
import type { TaskOptions } from '../runtime/task.ts';
import type { HashFile } from './hash-threads.ts';
import { type Input, withInput } from './input.ts';
import { withProgress } from './progress.ts';
import type { EitherPrivateKey, EitherPublicKey } from './schemes.ts';

export interface MessageFile {
  sign(key: EitherPrivateKey, options: SignOptions): Promise<Uint8Array>;
  /** A verdict for each key. */
  verify(
    keys: EitherPublicKey[],
    signature: Uint8Array,
    options: VerifyOptions,
  ): Promise<boolean[]>;
}

/** The file's place among those of the command. */
export interface Turn {
  files: number;
  /** Lets the next file start before this one is done. */
  goOn(): void;
}

/** A thread takes as long to start as a core takes to hash half of this. */
const WORTH_THREADS_BYTES = 1 << 25;

const whole = (bytes: Uint8Array): MessageFile => ({
  sign: async (key, options) =>
    'sign' in key ? key.sign(bytes, options) : key.signAsync(bytes, options),
  verify: (keys, signature, options) =>
    Promise.all(
      keys.map(async (key) =>
        'verify' in key
          ? key.verify(signature, bytes, options)
          : key.verifyAsync(signature, bytes, options),
      ),
    ),
});

/** `count` sources of the same chunks. Each chunk is read once all of them have asked for it. */
function inStep<Chunk>(chunks: AsyncIterable<Chunk>, count: number): AsyncIterable<Chunk>[] {
  const iterator = chunks[Symbol.asyncIterator]();
  const waiting: ((result: Promise<IteratorResult<Chunk>>) => void)[] = [];
  const next = () =>
    new Promise<IteratorResult<Chunk>>((resolve) => {
      if (waiting.push(resolve) < count) return;
      const result = iterator.next();
      for (const give of waiting.splice(0)) give(result);
    });
  return Array.from({ length: count }, () => ({ [Symbol.asyncIterator]: () => ({ next }) }));
}

const streamed = (chunks: Input['chunks'], task: TaskOptions): MessageFile => ({
  sign: (key, options) => key.signStream(chunks, { ...options, ...task }),
  verify(keys, signature, options) {
    // A digest depends on the key, and a pipe can be read only once.
    const sources = inStep(chunks, keys.length);
    return Promise.all(
      keys.map((key, i) => key.verifyStream(signature, sources[i], { ...options, ...task })),
    );
  },
});

/** A composite key's hash is Node's, whose state cannot go to a thread. */
function threaded({ fd, chunks, size }: Input, task: TaskOptions, { goOn }: Turn): MessageFile {
  const here = streamed(chunks, task);
  const onProgress = (loaded: number) =>
    task.onProgress?.({ phase: 'message', loaded, total: size });

  async function finish<T>(hashFile: HashFile, verifier: Verifier, hashing: Hashing<T>) {
    await hashFile((verifier as WasmVerifier).engine, hashing.sponge as Uint8Array, fd, onProgress);
    return hashing.finish();
  }

  const onThread = async <T>(work: (hashFile: HashFile) => Promise<T>) =>
    (await import('./hash-threads.ts')).withThread((hashFile) => {
      goOn();
      return work(hashFile);
    });

  return {
    sign(key, options) {
      if (!('sign' in key)) return here.sign(key, options);
      const { set, core } = inside(key, 'private');
      const { context, hedged } = signingOptions(set, options);
      return onThread(async (hashFile) => {
        const hashing = core.signing(context, hedged);
        // The signature is borrowed, so it is copied before any other call.
        return finish(hashFile, core.verifier, {
          ...hashing,
          finish: () => hashing.finish().slice(),
        });
      });
    },
    verify(keys, signature, options) {
      if (!keys.every((key): key is PublicKey => 'verify' in key)) {
        return here.verify(keys, signature, options);
      }
      return onThread(async (hashFile) => {
        const verdicts = [];
        for (const { set, core } of keys.map((key) => inside(key, 'public'))) {
          const hashing = core.verifying(signature, contextOf(options, set));
          verdicts.push(await finish(hashFile, core, hashing));
        }
        return verdicts;
      });
    },
  };
}

/** Where its addresses are limited, V8 ends the whole process if a thread does not fit. */
function areLimitsRoomy(): boolean {
  try {
    const limits = readFileSync('/proc/self/limits', 'latin1');
    return /address space +unlimited/.test(limits) && /open files +\d{3}/.test(limits);
  } catch {
    return process.platform !== 'linux';
  }
}

function isWorthThreads({ fd, size = 0 }: Input, { files }: Turn): boolean {
  if (fd === 0 || files === 1 || size * files < WORTH_THREADS_BYTES) return false;
  return (Reflect.get(process, 'permission')?.has('worker') ?? true) && areLimitsRoomy();
}

export function withMessage<T>(
  file: string,
  turn: Turn,
  use: (message: MessageFile) => Promise<T>,
): Promise<T> {
  return withInput(file, (input) => {
    if (input.whole) return use(whole(input.whole));
    return withProgress(file, input.size, (task) =>
      use(isWorthThreads(input, turn) ? threaded(input, task, turn) : streamed(input.chunks, task)),
    );
  });
}
