// One signal may serve thousands of calls at once, and Node 20 warns of a leak at eleven listeners.
const relays = new WeakMap<AbortSignal, AbortSignal>();

/** A stand-in for `signal`, whose listeners are all one to the real signal. */
export function relayOf(signal: AbortSignal | undefined): AbortSignal | undefined {
  if (!signal || relays.has(signal)) return signal && relays.get(signal);
  const listeners = new Set<() => void>();
  const tell = () => {
    for (const listener of listeners) listener();
  };
  const relay = {
    get aborted() {
      return signal.aborted;
    },
    get reason() {
      return signal.reason;
    },
    addEventListener(type: 'abort', listener: () => void) {
      if (listeners.add(listener).size === 1) signal.addEventListener(type, tell);
    },
    removeEventListener(type: 'abort', listener: () => void) {
      listeners.delete(listener);
      if (listeners.size === 0) signal.removeEventListener(type, tell);
    },
  } as AbortSignal;
  relays.set(signal, relay);
  return relay;
}
