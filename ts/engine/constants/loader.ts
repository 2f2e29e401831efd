import { notImported } from '../../runtime/errors.ts';
import type { WasmSet } from '../engine.ts';

/**
 * Loads the one module that says where the package's copy is. That needs `import.meta`, which some
 * hosts cannot even parse, and which a bundle may have lost.
 */
type Address = () => Promise<{ default: () => URL }>;

const bundled: Record<string, Address | undefined> = {};

/**
 * Vite copies every file that it meets, used or not. So a main set hides its address from Vite, and
 * only the set's own entry point shows it, through this call.
 */
export function withAddress<Scheme extends { name: string }>(scheme: Scheme, address: Address) {
  bundled[scheme.name] = address;
  return scheme;
}

/** A set's `loadConstant`. The code for it loads with the first key that needs it. */
export function constantLoader(hash: string, address: Address): WasmSet['loadConstant'] {
  return async (binding, task) => {
    const [{ shareConstant }, url] = await Promise.all([
      import('./share.ts').catch(notImported),
      (bundled[binding.name] ?? address)()
        .then((found) => found.default())
        .catch(() => undefined),
    ]);
    await shareConstant(binding, { hash, url }, task);
  };
}
