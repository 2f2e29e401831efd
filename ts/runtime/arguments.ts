// Checks of what callers pass. Messages name a value's type and never show it: it may be a secret.
import { LatticeError } from './errors.ts';

/** An ArrayBuffer or any view of one, from any realm. */
export type Bytes = ArrayBufferLike | ArrayBufferView;
/** Strings are taken as UTF-8. */
export type Message = string | Bytes;

export function invalidArgument(what: string, wanted: string, value: unknown): LatticeError {
  const found = Object.prototype.toString.call(value).slice(8, -1);
  return new LatticeError('INVALID_ARGUMENT', `${what} must be ${wanted} (got ${found}).`);
}

/**
 * A view of `value`'s bytes, or undefined if it has none. It is a new one even for a Uint8Array,
 * whose getters and methods may be the caller's code, and whose length may follow its buffer's.
 */
export function viewOf(value: unknown): Uint8Array | undefined {
  try {
    // DataView takes a buffer of any realm and nothing else.
    const view = ArrayBuffer.isView(value) ? value : new DataView(value as ArrayBuffer);
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    // A typed array that is out of bounds only looks empty. Its methods throw.
    if (bytes.length === 0) (view as Partial<Uint8Array>).keys?.();
    return bytes;
  } catch {
    return undefined;
  }
}

/** As opposed to bytes, an array or a primitive. */
export const isObject = (value: unknown): value is object =>
  Object.prototype.toString.call(value) === '[object Object]';

const BYTES =
  'an ArrayBuffer or a view of one, such as a Uint8Array, that is not detached or out of bounds';

export function toBytes(value: unknown, what: string, length?: number): Uint8Array {
  const bytes = viewOf(value);
  if (!bytes) throw invalidArgument(what, BYTES, value);
  if (length !== undefined && bytes.length !== length) {
    throw new LatticeError(
      'INVALID_ARGUMENT',
      `${what} must be ${length} bytes long, not ${bytes.length}.`,
    );
  }
  return bytes;
}

export function toMessage(value: unknown, what: string): string | Uint8Array {
  const message = typeof value === 'string' ? value : viewOf(value);
  if (message === undefined) throw invalidArgument(what, `a string, or ${BYTES}`, value);
  return message;
}

/** A copy that the caller cannot change while an operation waits. Buffer's slice would be a view. */
export const snapshot = (message: string | Uint8Array) =>
  typeof message === 'string' ? message : new Uint8Array(message);

export function checkType(
  value: unknown,
  type: 'boolean' | 'function' | 'string',
  what: string,
): void {
  if (value !== undefined && typeof value !== type) throw invalidArgument(what, `a ${type}`, value);
}

export const NO_OPTIONS = [];

/**
 * Refuses a misspelt option, and any argument in the `rest` after the options: both would otherwise
 * be dropped in silence. Options that have such a place may be left out.
 */
export function checkOptions(
  options: unknown,
  known: readonly string[],
  rest?: readonly unknown[],
  what = 'options',
): void {
  if (rest?.length && rest.some((argument) => argument !== undefined)) {
    throw new LatticeError(
      'INVALID_ARGUMENT',
      'There are too many arguments. Options go in one object, which comes last.',
    );
  }
  if (rest && options === undefined) return;
  // Bytes or a list in this place are a context or a seed that lost its name.
  if (!isObject(options)) {
    const wanted = known.length > 0 ? `an object like { ${known.join(', ')} }` : 'left out';
    throw invalidArgument(`The ${what}`, wanted, options);
  }
  for (const name in options) {
    if (known.includes(name)) continue;
    // A name that is no word may be a value in the wrong place.
    const shown = /^[a-z_-]{1,24}$/i.test(name) ? ` "${name}"` : '';
    const mend = known.length > 0 ? `Use only: ${known.join(', ')}` : 'This call takes none';
    throw new LatticeError('INVALID_ARGUMENT', `Unknown name${shown} in the ${what}. ${mend}.`);
  }
}
