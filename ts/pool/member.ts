// One worker, as the pool sees it: what it has been sent, and calls that end even if it dies.
import type { Engine } from '../engine/engine.ts';
import { engineOf, packKey, packSet } from '../engine/transfer.ts';
import type { Inside } from '../keys/keys.ts';
import { LatticeError } from '../runtime/errors.ts';
import type { Port, Reply, Request, Supplies } from './protocol.ts';
import type { ResultOf, Service } from './service.ts';

export interface Thread {
  port: Port<Request>;
  /** Whether the thread keeps the process alive. */
  hold(busy: boolean): void;
  terminate(): unknown;
}

export type Spawn = (onReply: (reply: Reply) => void, onDeath: (cause: unknown) => void) => Thread;

const members = new Set<Member>();
const ids = new WeakMap<Inside, number>();
let lastId = 0;

function forgetEverywhere(id: number): void {
  for (const member of members) member.forget(id);
}

const dropped = /* @__PURE__ */ new FinalizationRegistry(forgetEverywhere);

/** Workers let go of a key when it is disposed or collected here. */
function idOf(key: Inside): number {
  let id = ids.get(key);
  if (id === undefined) {
    id = ++lastId;
    ids.set(key, id);
    dropped.register(key, id);
    key.dependants ??= new Set();
    key.dependants.add(forgetEverywhere.bind(undefined, id));
  }
  return id;
}

export class Member {
  /** Hears of the key that the worker is generating. */
  onProgress: ((fraction: number) => void) | undefined;
  readonly thread: Thread;
  readonly #calls = new Map<
    number,
    { resolve(value: unknown): void; reject(error: Error): void }
  >();
  readonly #sets = new Set<string>();
  readonly #keys = new Set<number>();
  /** What goes ahead of the next call, and its buffers. */
  #supplies: Supplies | undefined;
  #supplyBuffers: ArrayBuffer[] = [];
  #lastCall = 0;
  #death: LatticeError | undefined;

  constructor(spawn: Spawn) {
    this.thread = spawn(
      (reply) => this.#hear(reply),
      (cause) => this.end(cause),
    );
    members.add(this);
  }

  get alive(): boolean {
    return !this.#death;
  }

  #hear(reply: Reply): void {
    if ('progress' in reply) {
      this.onProgress?.(reply.progress);
      return;
    }
    const call = this.#calls.get(reply.id);
    this.#calls.delete(reply.id);
    if ('code' in reply) call?.reject(new LatticeError(reply.code, reply.message));
    else call?.resolve(reply.value);
  }

  async end(cause?: unknown): Promise<void> {
    if (this.#death) return;
    members.delete(this);
    this.#death = workerFailed(cause);
    for (const { reject } of this.#calls.values()) reject(this.#death);
    this.#calls.clear();
    await this.thread.terminate();
  }

  call<Name extends keyof Service>(
    name: Name,
    args: Parameters<Service[Name]>,
    buffers: ArrayBuffer[] = [],
  ): Promise<ResultOf<Name>> {
    return new Promise((resolve, reject) => {
      if (this.#death) throw this.#death;
      const id = ++this.#lastCall;
      this.#post({ id, name, args }, buffers);
      this.#calls.set(id, { resolve, reject });
    });
  }

  /** For a message whose answer nobody waits for. */
  tell<Name extends keyof Service>(name: Name, ...args: Parameters<Service[Name]>): void {
    if (this.alive) this.#post({ name, args }, []);
  }

  #post(request: Request, buffers: ArrayBuffer[]): void {
    const supplies = this.#supplies;
    const all = supplies ? [...buffers, ...this.#supplyBuffers] : buffers;
    this.#supplies = undefined;
    this.#supplyBuffers = [];
    this.thread.port.postMessage(supplies ? { ...request, supplies } : request, all);
  }

  #supply(buffers: ArrayBuffer[]): Supplies {
    this.#supplyBuffers.push(...buffers);
    this.#supplies ??= { sets: [], keys: [] };
    return this.#supplies;
  }

  forget(id: number): void {
    if (this.#keys.delete(id)) this.tell('forget', id);
  }

  /** The worker's name for the set. If it lacks the set, that goes with the next call. */
  supplySet(engine: Engine): string {
    const set = `${engine.set.name} ${engine.backend} ${!!engine.set.generating}`;
    if (!this.#sets.has(set)) {
      const [parcel, buffers] = packSet(engine);
      this.#supply(buffers).sets.push([set, parcel]);
      this.#sets.add(set);
    }
    return set;
  }

  /** The same for a key. */
  supplyKey(key: Inside): number {
    const id = idOf(key);
    if (!this.#keys.has(id)) {
      const set = this.supplySet(engineOf(key.core));
      const [parcel, buffers] = packKey(key.core);
      this.#supply(buffers).keys.push([id, set, parcel]);
      this.#keys.add(id);
    }
    return id;
  }
}

export function workerFailed(cause: unknown): LatticeError {
  return new LatticeError(
    'WORKER_FAILED',
    `A worker of the pool stopped or did not start (${cause}). The next call gets a new one.`,
    { cause },
  );
}
