// One worker, as the pool sees it: the sets and keys that it holds, and the requests that it has yet
// to answer. When its thread dies those requests fail, and the next message starts a new thread.
import type { Engine } from '../engine/engine.ts';
import { engineOf, packKey, packSet } from '../engine/transfer.ts';
import type { Inside } from '../keys/keys.ts';
import { LatticeError } from '../runtime/errors.ts';
import type { Port, Reply, Request } from './protocol.ts';
import type { ResultOf, Service } from './service.ts';

export interface Thread {
  port: Port<Request>;
  /** Whether the thread keeps the process from exiting. */
  keepAlive(keep: boolean): void;
  terminate(): unknown;
}

export type Spawn = (onReply: (reply: Reply) => void, onDeath: (cause: unknown) => void) => Thread;

interface Pending {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

const running = new Set<WorkerHandle>();
const keyIds = new WeakMap<Inside, number>();
let lastKeyId = 0;

function forgetEverywhere(id: number): void {
  for (const worker of running) worker.forgetKey(id);
}

const collected = /* @__PURE__ */ new FinalizationRegistry(forgetEverywhere);

/** Workers let go of a key when it is disposed or collected here. */
function idOf(key: Inside): number {
  let id = keyIds.get(key);
  if (id === undefined) {
    id = ++lastKeyId;
    keyIds.set(key, id);
    collected.register(key, id);
    key.dependants ??= new Set();
    key.dependants.add(forgetEverywhere.bind(undefined, id));
  }
  return id;
}

const workerFailed = (cause: unknown) =>
  new LatticeError(
    'WORKER_FAILED',
    `A worker of the pool stopped or did not start (${cause}). The next call gets a new one.`,
    { cause },
  );

export class WorkerHandle {
  /** Hears of the key that the worker is generating. */
  onProgress: ((fraction: number) => void) | undefined;
  readonly #spawn: Spawn;
  readonly #pending = new Map<number, Pending>();
  readonly #sets = new Set<string>();
  readonly #keys = new Set<number>();
  #thread: Thread | undefined;
  #lastRequestId = 0;

  constructor(spawn: Spawn) {
    this.#spawn = spawn;
  }

  request<Name extends keyof Service>(
    name: Name,
    args: Parameters<Service[Name]>,
    transfer: ArrayBuffer[] = [],
  ): Promise<ResultOf<Name>> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastRequestId;
      const thread = this.#thread ?? this.#start();
      thread.port.postMessage({ id, name, args }, transfer);
      thread.keepAlive(true);
      this.#pending.set(id, { resolve, reject });
    });
  }

  /** Sends a request that gets no reply. */
  notify<Name extends keyof Service>(
    name: Name,
    args: Parameters<Service[Name]>,
    transfer: ArrayBuffer[] = [],
  ): void {
    (this.#thread ?? this.#start()).port.postMessage({ name, args }, transfer);
  }

  /** Sends a set unless the worker has it, and returns the id that the worker knows it by. */
  ensureSet(engine: Engine): string {
    const id = `${engine.set.name} ${engine.backend} ${!!engine.set.generating}`;
    if (!this.#sets.has(id)) {
      const { value, transfer } = packSet(engine);
      this.notify('addSet', [id, value], transfer);
      this.#sets.add(id);
    }
    return id;
  }

  /** The same for a key. */
  ensureKey(key: Inside): number {
    const id = idOf(key);
    if (!this.#keys.has(id)) {
      const setId = this.ensureSet(engineOf(key.core));
      const { value, transfer } = packKey(key.core);
      this.notify('addKey', [id, setId, value], transfer);
      this.#keys.add(id);
    }
    return id;
  }

  forgetKey(id: number): void {
    if (this.#keys.delete(id)) this.notify('forgetKey', [id]);
  }

  /** Lets the worker finish what it has, wipes its keys and ends it. */
  async close(): Promise<void> {
    if (!this.#thread) return;
    await this.request('forgetAllKeys', []).catch(() => {}); // it may die first
    await this.#end('the pool was closed');
  }

  #start(): Thread {
    try {
      const thread: Thread = this.#spawn(
        (reply) => this.#receive(reply),
        (cause) => this.#thread === thread && this.#end(cause),
      );
      thread.keepAlive(false);
      this.#thread = thread;
      running.add(this);
      return thread;
    } catch (cause) {
      throw workerFailed(cause);
    }
  }

  #receive(reply: Reply): void {
    if ('progress' in reply) {
      this.onProgress?.(reply.progress);
      return;
    }
    const pending = this.#pending.get(reply.id);
    this.#pending.delete(reply.id);
    if (this.#pending.size === 0) this.#thread?.keepAlive(false);
    if ('code' in reply) pending?.reject(new LatticeError(reply.code, reply.message));
    else pending?.resolve(reply.value);
  }

  async #end(cause: unknown): Promise<void> {
    const thread = this.#thread;
    this.#thread = undefined;
    running.delete(this);
    for (const { reject } of this.#pending.values()) reject(workerFailed(cause));
    this.#pending.clear();
    this.#sets.clear();
    this.#keys.clear();
    thread?.keepAlive(true);
    await thread?.terminate();
  }
}
