// What a worker does. It knows no scheme and fetches nothing: the pool sends it compiled modules,
// constants and keys, each once.
import {
  engineFor,
  type PackedKey,
  type PackedSet,
  packKey,
  unpackKey,
  unpackSet,
} from '../engine/transfer.ts';
import type { KeyMaker, Signed, Signer, Text, Verifier } from '../keys/signer.ts';
import { LatticeError } from '../runtime/errors.ts';
import type { Progress } from '../runtime/task.ts';
import type { Failure, Outcome, PackedGroup, Port, Reply, Request } from './protocol.ts';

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

function readFields({ start, fields }: PackedGroup, buffer: ArrayBuffer): Text[] {
  let end = start;
  return fields.map((field) => {
    if (typeof field === 'string') return field;
    end += field;
    return new Uint8Array(buffer, end - field, field);
  });
}

function itemsOf(fields: Text[]): Signed[] {
  const items: Signed[] = [];
  for (let i = 0; i < fields.length; i += 3) {
    items.push({
      signature: fields[i] as Uint8Array,
      message: fields[i + 1],
      context: fields[i + 2],
    });
  }
  return items;
}

function createService(port: Port<Reply>) {
  const makers = new Map<string, KeyMaker>();
  /** A key that could not be set up is stored as its error, for the calls that need it. */
  const keys = new Map<number, Signer | Verifier | Error>();
  let generation = new AbortController();

  const makerOf = (setId: string) => makers.get(setId) as KeyMaker;

  async function runGroup(group: PackedGroup, buffer: ArrayBuffer): Promise<Outcome> {
    const { operation, id } = group;
    const fields = readFields(group, buffer);
    if (typeof id === 'string') {
      const check = await makerOf(id).checker();
      return check(fields[0] as Uint8Array, itemsOf(fields.slice(1)));
    }
    const key = keys.get(id);
    if (key instanceof Error) throw key;
    if (operation === 'verify') return (key as Verifier).verifyBatch(itemsOf(fields));
    const hedged = operation === 'sign';
    return itemsOf(fields).map((item) => (key as Signer).sign(item, hedged).slice().buffer);
  }

  function forgetKey(id: number): void {
    const key = keys.get(id);
    keys.delete(id);
    if (key && 'dispose' in key) key.dispose();
  }

  return {
    ping() {},

    addSet(id: string, set: PackedSet) {
      makers.set(id, unpackSet(set));
    },

    async addKey(id: number, setId: string, key: PackedKey) {
      try {
        keys.set(id, await unpackKey(await engineFor(makerOf(setId)), key));
      } catch (error) {
        keys.set(id, error as Error);
      }
    },

    forgetKey,

    forgetAllKeys() {
      for (const id of keys.keys()) forgetKey(id);
    },

    /** A group that fails does so alone. */
    async runItems(groups: PackedGroup[], buffer: ArrayBuffer) {
      const outcomes: Outcome[] = [];
      for (const group of groups) outcomes.push(await runGroup(group, buffer).catch(toFailure));
      return { value: { outcomes, buffer }, transfer: [buffer] };
    },

    /** Without a seed, the key is a new one. */
    async generate(setId: string, seed: Uint8Array | undefined, reportsProgress: boolean) {
      const onProgress = reportsProgress
        ? ({ loaded }: Progress) => port.postMessage({ progress: loaded }, [])
        : undefined;
      const making = makerOf(setId).signer({ seed }, { signal: generation.signal, onProgress });
      seed?.fill(0);
      const signer = await making;
      try {
        return packKey(signer);
      } finally {
        signer.dispose();
      }
    },

    beginGeneration() {
      generation = new AbortController();
    },

    abort: () => generation.abort(),
  };
}

export type Service = ReturnType<typeof createService>;
export type ResultOf<Name extends keyof Service> =
  Awaited<ReturnType<Service[Name]>> extends { value: infer Value } ? Value : undefined;

/** Gives the listener for the port's messages. */
export function serve(port: Port<Reply>): (request: Request) => void {
  const service = createService(port);
  async function answer({ id, name, args }: Request) {
    try {
      const result = await Reflect.apply(service[name as keyof Service], service, args);
      if (id) port.postMessage({ id, value: result?.value }, result?.transfer ?? []);
    } catch (error) {
      if (id) port.postMessage({ id, ...toFailure(error) }, []);
    }
  }
  // Requests are served in order, except that an abort cannot wait for the key that it is to stop.
  let previous = Promise.resolve();
  return (request) => {
    if (request.name === 'generate') service.beginGeneration();
    if (request.name === 'abort') service.abort();
    else previous = previous.then(() => answer(request));
  };
}
