// A thread that goes on hashing an open file, from a sponge that it is given. It holds no key.
import { Binding, NO_HOST } from '../engine/binding.ts';

export interface HashRequest {
  module: WebAssembly.Module;
  name: string;
  index: number;
  sponge: Uint8Array;
  fd: number;
}

/** Any number of reports of progress, and then one of the others. */
export type HashReply =
  { loaded: number } | { sponge: Uint8Array } | { error: { code?: string; message: string } };

// This runs as a script without a file, which has neither `import` nor, for certain, `require`.
const { parentPort } = process.getBuiltinModule('node:worker_threads');
const { readSync } = process.getBuiltinModule('node:fs');

const PROGRESS_BYTES = 1 << 24;
/** Small enough to stay in the processor's cache. */
const buffer = new Uint8Array(1 << 17);
const bindings = new Map<string, Binding>();
const reply = (message: HashReply) => parentPort?.postMessage(message);

function hash({ module, name, index, sponge, fd }: HashRequest): Uint8Array {
  const binding =
    bindings.get(name) ??
    new Binding(name, new WebAssembly.Instance(module, { host: NO_HOST }).exports, index);
  bindings.set(name, binding);
  binding.layout.sponge.set(sponge);
  for (let loaded = 0; ; ) {
    const length = readSync(fd, buffer, 0, buffer.length, loaded);
    if (length === 0) return binding.layout.sponge.slice();
    loaded += binding.absorb(buffer.subarray(0, length));
    if (loaded % PROGRESS_BYTES < length) reply({ loaded });
  }
}

parentPort?.on('message', (request: HashRequest) => {
  try {
    reply({ sponge: hash(request) });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    reply({ error: { code, message } });
  }
});
