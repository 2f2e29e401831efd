// What a worker does. It knows no scheme and fetches nothing: the pool sends it compiled modules,
// constants and prepared keys, each once. The pool gives it one job at a time.
import {
  engineFor,
  type KeyParcel,
  packKey,
  type SetParcel,
  unpackKey,
  unpackSet,
} from '../engine/transfer.ts';
import type { KeyMaker, Signer, Verifier } from '../keys/signer.ts';
import { LatticeError } from '../runtime/errors.ts';
import { type Packed, unpack } from './packing.ts';
import type { Port, Reply, Request } from './protocol.ts';

function createService(port: Port<Reply>) {
  const makers = new Map<string, KeyMaker>();
  const keys = new Map<number, Signer | Verifier>();
  let generation: AbortController | undefined;

  function keyOf(id: number) {
    const key = keys.get(id);
    if (key) return key;
    throw new LatticeError('KEY_DISPOSED', 'The key was disposed while this call was waiting.');
  }

  function forget(id: number): void {
    const key = keys.get(id);
    keys.delete(id);
    if (key && 'dispose' in key) key.dispose();
  }

  return {
    ping() {},

    addSet: (set: string, parcel: SetParcel) => void makers.set(set, unpackSet(parcel)),

    async addKey(id: number, set: string, parcel: KeyParcel) {
      keys.set(id, await unpackKey(await engineFor(makers.get(set) as KeyMaker), parcel));
    },

    forget,

    forgetAll() {
      for (const id of keys.keys()) forget(id);
    },

    /** Without a seed, the key is a new one. */
    async generate(set: string, seed: Uint8Array | undefined, reports: boolean) {
      generation = new AbortController();
      const making = (makers.get(set) as KeyMaker).signer(
        { seed },
        {
          signal: generation.signal,
          onProgress: reports
            ? ({ loaded }) => port.postMessage({ progress: loaded }, [])
            : undefined,
        },
      );
      seed?.fill(0);
      const signer = await making;
      try {
        const [result, buffers] = packKey(signer, true);
        return { result, buffers };
      } finally {
        signer.dispose();
      }
    },

    abort: () => generation?.abort(),

    /** `parts` is the context, and then the messages. No signature is longer than `size`. */
    sign(id: number, parts: Packed, hedged: boolean, size: number) {
      const signer = keyOf(id) as Signer;
      const [context, ...messages] = unpack(parts);
      const bytes = new Uint8Array(messages.length * size);
      let end = 0;
      const ends = messages.map((message) => {
        const signature = signer.sign({ message, context }, hedged);
        bytes.set(signature, end);
        end += signature.length;
        return end;
      });
      return { result: { bytes, ends }, buffers: [bytes.buffer] };
    },

    /** `parts` is a signature, a message and a context for each item. */
    verify(id: number, parts: Packed) {
      const views = unpack(parts);
      const batch = [];
      for (let i = 0; i < views.length; i += 3) {
        batch.push({ signature: views[i], message: views[i + 1], context: views[i + 2] });
      }
      const verdicts = (keyOf(id) as Verifier).verifyBatch(batch);
      const { buffer } = parts.bytes;
      return { result: { verdicts, buffer }, buffers: [buffer] };
    },
  };
}

export type Service = ReturnType<typeof createService>;
export type ResultOf<Name extends keyof Service> =
  Awaited<ReturnType<Service[Name]>> extends { result: infer Result } ? Result : undefined;

/** Gives the listener for the port's messages. */
export function serve(port: Port<Reply>): (request: Request) => Promise<void> {
  const service = createService(port);
  return async ({ id, name, args }) => {
    try {
      const answer = await Reflect.apply(service[name as keyof Service], service, args);
      if (id) port.postMessage({ id, value: answer?.result }, answer?.buffers ?? []);
    } catch (error) {
      const { code, message } =
        error instanceof LatticeError
          ? error
          : new LatticeError(
              error instanceof RangeError ? 'OUT_OF_MEMORY' : 'WORKER_FAILED',
              `A worker of the pool failed: ${error}`,
            );
      if (id) port.postMessage({ id, code, message }, []);
    }
  };
}
