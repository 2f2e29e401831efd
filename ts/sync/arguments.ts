// Checks of arguments, which accept just what @noble/post-quantum accepts.
import { checkOptions, invalidArgument, isObject, toBytes } from '../runtime/arguments.ts';
import { LatticeError } from '../runtime/errors.ts';

export const VERIFY_OPTIONS = ['context'];
export const SIGN_OPTIONS = ['context', 'extraEntropy'];

/** A Uint8Array of any realm, and no other view. */
export function checkBytes(value: unknown, what: string): void {
  if (!ArrayBuffer.isView(value) || Reflect.get(value, Symbol.toStringTag) !== 'Uint8Array') {
    throw invalidArgument(what, 'a Uint8Array', value);
  }
}

export function bytesOf(value: unknown, what: string, length?: number): Uint8Array {
  checkBytes(value, what);
  return toBytes(value, what, length);
}

/** Each is read once. One that is undefined counts as left out, whatever its name. */
export function optionsOf(options: unknown, known: readonly string[]): Record<string, unknown> {
  if (options === undefined) return { __proto__: null };
  if (!isObject(options)) throw invalidArgument('The options', 'an object', options);
  const own: Record<string, unknown> = { __proto__: null };
  for (const name of known) {
    if (Object.getOwnPropertyDescriptor(options, name)) own[name] = Reflect.get(options, name);
    else if (name in options && !(name in {})) {
      throw new LatticeError('INVALID_ARGUMENT', `The option "${name}" must not be inherited.`);
    }
  }
  for (const name of Object.keys(options)) {
    if (!known.includes(name) && Reflect.get(options, name) !== undefined) {
      checkOptions({ [name]: true }, known);
    }
  }
  return own;
}
