import type { WasmSet } from '../engine.ts';

/** A set's `loadConstant`. The code for it loads with the first key that needs it. */
export function constantLoader(hash: string, url: () => URL): WasmSet['loadConstant'] {
  return async (binding, task) => {
    const { shareConstant } = await import('./share.ts');
    await shareConstant(binding, { hash, url }, task);
  };
}
