import { runInNewContext } from 'node:vm';
import fc from 'fast-check';

export const bytes = (length) => fc.uint8Array({ minLength: length, maxLength: length });

export const check = (inputs, numRuns, property) =>
  fc.assert(fc.property(fc.record(inputs), property), { seed: 204, numRuns });

export function outcomeOf(call) {
  try {
    return call();
  } catch {
    return 'throws';
  }
}

export function flipped(array, bit) {
  const copy = array.slice();
  copy[(bit >> 3) % copy.length] ^= 1 << (bit & 7);
  return copy;
}

function detached(array) {
  const copy = array.slice();
  structuredClone(copy, { transfer: [copy.buffer] });
  return copy;
}

/** From an argument that is right to another that a caller might pass. */
export const STRANGE_BYTES = [
  (x) => Buffer.from(x),
  (x) => Uint8Array.of(1, 2, 3, ...x).subarray(3),
  (x) => runInNewContext('Uint8Array').from(x),
  (x) => x.subarray(1),
  (x) => Uint8Array.of(...x, 0),
  () => new Uint8Array(),
  (x) => x.slice().buffer,
  (x) => new DataView(x.slice().buffer),
  (x) => Uint8ClampedArray.from(x),
  (x) => Int8Array.from(x),
  (x) => Array.from(x),
  (x) => Buffer.from(x).toString('hex'),
  () => null,
  () => undefined,
  detached,
];

export const STRANGE_OPTIONS = [
  () => undefined,
  () => null,
  () => [],
  () => 'context',
  () => new Uint8Array(3),
  (x) => Object.assign(Object.create(null), x),
  (x) => Object.assign(Object.create({ context: new Uint8Array(1) }), x),
  (x) => ({ ...x, other: 1 }),
  (x) => ({ ...x, other: undefined }),
  (x) => ({ ...x, externalMu: true }),
  (x) => ({ ...x, context: undefined }),
  (x) => ({ ...x, context: null }),
  (x) => ({ ...x, context: 'text' }),
  ...[0, 255, 256].map((length) => (x) => ({ ...x, context: new Uint8Array(length) })),
  ...[true, null, 0].map((extraEntropy) => () => ({ extraEntropy })),
  ...[0, 31, 33].map((length) => () => ({ extraEntropy: new Uint8Array(length) })),
];
