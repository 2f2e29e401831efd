// What Web IDL does to the arguments of crypto.subtle before an algorithm sees them.
import type { Scheme } from '../keys/keys.ts';
import { viewOf } from '../runtime/arguments.ts';
import { mlDsa44, mlDsa65, mlDsa87 } from '../schemes/ml-dsa.ts';

export const SCHEMES: readonly Scheme[] = [mlDsa44, mlDsa65, mlDsa87];

const FORMATS = [
  'raw-public',
  'raw-seed',
  'spki',
  'pkcs8',
  'jwk',
  'raw',
  'raw-private',
  'raw-secret',
];

const USAGES = [
  ...['sign', 'verify', 'encrypt', 'decrypt', 'deriveKey', 'deriveBits', 'wrapKey', 'unwrapKey'],
  ...['encapsulateKey', 'encapsulateBits', 'decapsulateKey', 'decapsulateBits'],
];

/** An AlgorithmIdentifier's name, whose case does not count. */
export function nameOf(algorithm: unknown): string {
  const name = typeof algorithm === 'object' ? (algorithm as Algorithm | null)?.name : algorithm;
  return typeof name === 'string' ? name.toUpperCase() : '';
}

/** Undefined for every algorithm but ML-DSA. */
export function schemeOf(algorithm: unknown): Scheme | undefined {
  const name = nameOf(algorithm);
  return SCHEMES.find((scheme) => scheme.name === name);
}

/** A BufferSource is never shared or resizable, and counts as empty once it is detached. */
export function toBuffer(value: unknown, what: string): Uint8Array {
  const buffer = ArrayBuffer.isView(value) ? value.buffer : value;
  const plain = Object.prototype.toString.call(buffer) === '[object ArrayBuffer]';
  if (plain && !Object(buffer).resizable) return viewOf(value) ?? new Uint8Array();
  throw new TypeError(`${what} must be an ArrayBuffer, not shared or resizable, or a view of one.`);
}

/** The `context` of a ContextParams. */
export function contextOf(algorithm: unknown): Uint8Array | undefined {
  const { context } = Object(algorithm);
  return context === undefined ? undefined : toBuffer(context, 'The context');
}

export function toFormat(format: unknown): string {
  if (FORMATS.includes(format as string)) return format as string;
  throw new TypeError(`The format must be one of ${FORMATS.join(', ')}.`);
}

export function toUsages(usages: unknown): string[] {
  const list = typeof usages === 'object' && usages && Symbol.iterator in usages;
  const names = list ? [...(usages as Iterable<string>)] : undefined;
  if (names?.every((usage) => USAGES.includes(usage))) return names;
  throw new TypeError("The usages must be a list such as ['sign', 'verify'].");
}

/** A copy, since the caller may wipe or reuse its own as soon as the call returns. */
export function toKeyData(format: string, data: unknown): Uint8Array | object {
  if (format !== 'jwk') return new Uint8Array(toBuffer(data, 'The key data'));
  if (typeof data !== 'object' || viewOf(data)) {
    throw new TypeError("The key data of the format 'jwk' must be an object.");
  }
  return { ...data };
}
