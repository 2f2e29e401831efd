// getPublicKey for the runtime's own keys. Code that finds the method expects it to serve every
// algorithm, and of the runtimes that lack it, only Node can open a key that is not extractable.
import { toUsages } from './arguments.ts';
import type { Native } from './methods.ts';

/** Undefined anywhere but in Node. Node 20 has no `navigator`, and its imitators all have one. */
export function nodeGetPublicKey(): Native | undefined {
  if (globalThis.navigator && !/^Node\.js/.test(navigator.userAgent)) return undefined;
  const node = globalThis.process?.getBuiltinModule?.('node:crypto');
  if (!node) return undefined;
  return async (key, wanted) => {
    if (!(key instanceof CryptoKey)) throw new TypeError('Expected a CryptoKey.');
    const usages = toUsages(wanted) as KeyUsage[];
    if (key.type !== 'private') {
      const name = key.type === 'secret' ? 'NotSupportedError' : 'InvalidAccessError';
      throw new DOMException('getPublicKey takes a private key.', name);
    }
    const spki = node
      .createPublicKey(node.KeyObject.from(key))
      .export({ type: 'spki', format: 'der' });
    return crypto.subtle.importKey('spki', new Uint8Array(spki), key.algorithm, true, usages);
  };
}
