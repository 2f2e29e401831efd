// What is known of a register or a stack slot, on every path to an instruction.
//
// A public value has a `base`, which says what it points into, and an `offset` if that is known:
// 'frame' is the native stack, 'memory' the module's, 'instance' and 'engine' are V8's own data,
// and 'number' points nowhere.

export const SECRET = { base: 'secret' };
export const PUBLIC = { base: 'number' };
export const ENGINE = { base: 'engine' };
/** The zero that `declassified` loads, to xor a value with. */
export const MARK = { base: 'mark' };

/** Only V8's own data has addresses that are constants of more than 32 bits. */
export function constant(value) {
  const offset = BigInt.asIntN(64, BigInt(value));
  return { base: offset >= 2n ** 32n ? 'engine' : 'number', offset };
}

/** The result of any arithmetic on these. */
export const mix = (...values) => (values.includes(SECRET) ? SECRET : PUBLIC);

export const xor = (...values) => (values.includes(MARK) ? PUBLIC : mix(...values));

/** A 64-bit sum, which may be an address. */
export function sum(...terms) {
  if (terms.includes(SECRET)) return SECRET;
  const has = (base) => terms.some((term) => term.base === base);
  const base = ['memory', 'frame', 'instance', 'engine'].find(has) ?? 'number';
  if (terms.some(({ offset }) => offset === undefined)) return { base };
  return { base, offset: terms.reduce((total, { offset }) => total + offset, 0n) };
}

export const times = (value, factor) =>
  value.base === 'number' && value.offset !== undefined
    ? constant(value.offset * BigInt(factor))
    : factor === 1
      ? value
      : mix(value);

/** The low 32 bits. */
export function low(value) {
  if (value === MARK) return MARK;
  const known = value.base === 'number' && value.offset !== undefined;
  return known ? constant(BigInt.asUintN(32, value.offset)) : mix(value);
}

/** What holds where two paths meet. It is `a` itself if `b` adds nothing. */
export function join(a, b) {
  if (a === SECRET || b === SECRET) return SECRET;
  if (a.base !== b.base) return a.base === 'number' && a.offset === undefined ? a : PUBLIC;
  return a.offset === b.offset || a.offset === undefined ? a : { base: a.base };
}
