// What a worker does. It knows no scheme and fetches nothing: the pool sends it compiled modules,
// constants and keys, each once.

import { engineFor, packKey, unpackKey, unpackSet } from '../engine/transfer.ts';
import type { KeyMaker, Signed, Signer, Verifier } from '../keys/signer.ts';
import { LatticeError } from '../runtime/errors.ts';
import { isPending } from '../runtime/task.ts';
import { type Packed, unpacker } from './packing.ts';
import type { Failure, Outcome, Port, Reply, Request, Segment, Supplies } from './protocol.ts';

function toFailure(error: unknown): Failure {
  const ours = error instanceof LatticeError;
  const code = ours ? error.code : error instanceof RangeError ? 'OUT_OF_MEMORY' : 'WORKER_FAILED';
  const message = ours ? error.message : `A worker of the pool failed: ${error}.`;
  if (code !== 'OUT_OF_MEMORY') return { code, message };
  return {
    code,
    message: `${message} Each worker has its own copy of every set and key, so a smaller pool needs less.`,
  };
}

function signAll(signer: Signer, items: Signed[], hedged: boolean): Packed {
  let bytes = new Uint8Array(0);
  let end = 0;
  const ends = items.map((item, i) => {
    const signature = signer.sign(item, hedged);
    if (end + signature.length > bytes.length) {
      const longer = new Uint8Array(end + (items.length - i) * signature.length);
      longer.set(bytes);
      bytes = longer;
    }
    bytes.set(signature, end);
    end += signature.length;
    return end;
  });
  return { buffer: bytes.buffer, ends };
}

const signed = (next: () => Uint8Array): Signed => ({
  signature: next(),
  message: next(),
  context: next(),
});

async function verifyUnderRawKeys(maker: KeyMaker, count: number, next: () => Uint8Array) {
  const groups: { raw: Uint8Array; items: Signed[] }[] = [];
  for (let i = 0; i < count; i++) {
    const raw = next();
    const item = signed(next);
    if (raw.length > 0) groups.push({ raw, items: [item] });
    else groups[groups.length - 1].items.push(item);
  }
  const check = await maker.checker();
  return groups.flatMap(({ raw, items }) => check(raw, items));
}

function createService(port: Port<Reply>) {
  const makers = new Map<string, KeyMaker>();
  /** In the place of a key that did not fit stands the reason. */
  const keys = new Map<number, Signer | Verifier | Error>();
  let generation = new AbortController();

  const makerOf = (set: string) => makers.get(set) as KeyMaker;

  function keyOf(id: number) {
    const key = keys.get(id);
    if (key instanceof Error) throw key;
    if (key) return key;
    throw new LatticeError('KEY_DISPOSED', 'The key was disposed while this call was waiting.');
  }

  function runSegment([operation, key, count]: Segment, next: () => Uint8Array) {
    if (typeof key === 'string') return verifyUnderRawKeys(makerOf(key), count, next);
    const items: Signed[] = [];
    while (items.length < count) {
      items.push(
        operation === 'verify' ? signed(next) : ({ message: next(), context: next() } as Signed),
      );
    }
    const core = keyOf(key);
    if (operation === 'verify') return (core as Verifier).verifyBatch(items);
    return signAll(core as Signer, items, operation === 'sign');
  }

  function forget(id: number): void {
    const key = keys.get(id);
    keys.delete(id);
    if (key && 'dispose' in key) key.dispose();
  }

  return {
    ping() {},

    async supply({ sets, keys: parcels }: Supplies) {
      for (const [set, parcel] of sets) makers.set(set, unpackSet(parcel));
      for (const [id, set, parcel] of parcels) {
        const unpacking = engineFor(makerOf(set)).then((engine) => unpackKey(engine, parcel));
        keys.set(id, await unpacking.catch((error) => error));
      }
    },

    forget,

    forgetAll() {
      for (const id of keys.keys()) forget(id);
    },

    /** Without a seed, the key is a new one. */
    async generate(set: string, seed: Uint8Array | undefined, reports: boolean) {
      const making = makerOf(set).signer(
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
        const [result, buffers] = packKey(signer);
        return { result, buffers };
      } finally {
        signer.dispose();
      }
    },

    expectKey() {
      generation = new AbortController();
    },

    abort: () => generation.abort(),

    /** A segment that fails does so alone. */
    async work(segments: Segment[], parts: Packed) {
      const next = unpacker(parts);
      const outcomes: Outcome[] = [];
      const { buffer } = parts;
      const buffers = [buffer];
      for (const segment of segments) {
        try {
          const running = runSegment(segment, next);
          const outcome = isPending(running) ? await running : running;
          if ('ends' in outcome) buffers.push(outcome.buffer);
          outcomes.push(outcome);
        } catch (error) {
          outcomes.push(toFailure(error));
        }
      }
      return { result: { outcomes, buffer }, buffers };
    },
  };
}

export type Service = ReturnType<typeof createService>;
export type ResultOf<Name extends keyof Service> =
  Awaited<ReturnType<Service[Name]>> extends { result: infer Result } ? Result : undefined;

/** Gives the listener for the port's messages. */
export function serve(port: Port<Reply>): (request: Request) => void {
  const service = createService(port);
  async function answer({ id, name, args, supplies }: Request) {
    try {
      if (supplies) await service.supply(supplies);
      const answer = await Reflect.apply(service[name as keyof Service], service, args);
      if (id) port.postMessage({ id, value: answer?.result }, answer?.buffers ?? []);
    } catch (error) {
      if (id) port.postMessage({ id, ...toFailure(error) }, []);
    }
  }
  // Requests are served in turn, but for the one that stops another.
  let turn = Promise.resolve();
  return (request) => {
    if (request.name === 'generate') service.expectKey();
    if (request.name === 'abort') service.abort();
    else turn = turn.then(() => answer(request));
  };
}
