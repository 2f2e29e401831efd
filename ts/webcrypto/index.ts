// ML-DSA for crypto.subtle, as in the WICG's "Modern Algorithms in the Web Cryptography API".

import { MAX_CONTEXT_BYTES } from '../generated/abi.ts';
import type { Scheme } from '../keys/keys.ts';
import { checkOptions, NO_OPTIONS } from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';
import { SCHEMES, schemeOf } from './arguments.ts';
import { type Method, methods, type Native } from './methods.ts';
import { nodeGetPublicKey } from './public-key.ts';
import './types.ts';

type Supports = (operation: string, algorithm: unknown, ...rest: unknown[]) => boolean;

let installed = false;

function extend(prototype: Record<string, Native>, name: string, method: Method): void {
  // Only getPublicKey can be missing.
  const native = prototype[name] ?? nodeGetPublicKey();
  if (!native) return;
  async function ours(subtle: unknown, args: unknown[]) {
    try {
      return await method.run((...given) => native.apply(subtle, given), ...args);
    } catch (error) {
      if (!(error instanceof LatticeError)) throw error;
      throw new DOMException(error.message, 'OperationError');
    }
  }
  prototype[name] = function (this: unknown, ...args) {
    return method.claims(args) ? ours(this, args) : native.apply(this, args);
  };
}

/** `supports` is not added where it is missing, since we cannot answer for other algorithms. */
function extendSupports(holder: { supports?: Supports }): void {
  const native = holder.supports?.bind(holder);
  if (!native) return;
  holder.supports = (operation, algorithm, ...rest) => {
    // The third argument is the wrapped key's algorithm. Any that the runtime has will do for ours.
    if (/^(un)?wrapKey$/.test(operation) && schemeOf(rest[0])) rest[0] = 'AES-KW';
    if (!schemeOf(algorithm)) return native(operation, algorithm, ...rest);
    if (operation === 'sign' || operation === 'verify') {
      return !(Object(algorithm).context?.byteLength > MAX_CONTEXT_BYTES);
    }
    return ['generateKey', 'importKey', 'exportKey', 'getPublicKey'].includes(operation);
  };
}

/** Asks the runtime for a key of each set, once, when that set is first used. */
function nativeProbe(subtle: SubtleCrypto) {
  const generateKey = subtle.generateKey.bind(subtle);
  const answers: Record<string, Promise<boolean>> = {};
  return ({ name }: Scheme) => {
    answers[name] ??= generateKey(name, false, ['sign']).then(Boolean, () => false);
    return answers[name];
  };
}

/**
 * Gives `crypto.subtle` ML-DSA-44, -65 and -87. Returns false, and changes nothing, if the runtime
 * says that it has them. It may be called more than once.
 */
export function install(): boolean;
export function install(options?: object, ...rest: []): boolean {
  checkOptions(options, NO_OPTIONS, rest);
  if (installed) return true;
  const subtle = globalThis.crypto?.subtle;
  if (!subtle) {
    throw new LatticeError(
      'UNSUPPORTED',
      'There is no crypto.subtle to extend. Serve the page over HTTPS or from localhost, or use lattice-signatures/ml-dsa.',
    );
  }
  const holder = subtle.constructor as { supports?: Supports };
  if (SCHEMES.every(({ name }) => holder.supports?.('sign', name))) return false;

  for (const [name, method] of Object.entries(methods(nativeProbe(subtle)))) {
    extend(Object.getPrototypeOf(subtle), name, method);
  }
  extendSupports(holder);
  installed = true;
  return true;
}
