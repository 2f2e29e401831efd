// Watches units on their way between the wasm and its host, in every instance made from now on.
import { createHash } from 'node:crypto';
import { readLayout } from '../../ts/engine/binding.ts';

/** Hashes of units. `afterTake`, if set, runs inside the wasm's call once a unit is handed over. */
export const units = { given: [], taken: [], afterTake: undefined };

const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (module, { host }) => {
  const hashAt = (address) => {
    const { exports } = instance;
    const unit = new Uint8Array(exports.memory.buffer, address, readLayout(exports).unitBytes);
    return createHash('sha256').update(unit).digest('hex');
  };
  const watching = {
    ...host,
    give(address) {
      units.given.push(hashAt(address));
      host.give(address);
    },
    take(address) {
      if (!host.take(address)) return 0;
      units.taken.push(hashAt(address));
      units.afterTake?.();
      return 1;
    },
  };
  const instance = await instantiate(module, { host: watching });
  return instance;
};
