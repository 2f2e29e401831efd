import { beforeAll, describe, expect, it } from 'vitest';
import { keysOf } from './agreement.js';
import * as model from './model.js';

const { dot, range, setNamed, squaredNorm } = model;
const MESSAGE = 'message';
const saltOf = (byte) => new Uint8Array(40).fill(byte);

/** Keys, and a signer who cares nothing for secrecy, to make solutions that honest ones never are. */
async function crafter(name) {
  const set = setNamed(name);
  const { n, k } = set;
  const keys = await keysOf(set);
  const layers = model.drawTrapdoor(set, keys.seed, 0);
  const lift = (z) => [...layers.flatMap((lines) => [...model.product(set, lines, z)]), ...z];

  /** An x with A·x = u, whose first n coordinates are near `first` and whose others are tiny. */
  const preimage = (salt, first) => {
    const u = model.target(keys.key, salt, MESSAGE);
    const bits = range(n * k, (i) => ((u[i % n] - first(i % n)) >> Math.floor(i / n)) & 1);
    return lift(bits).map((x, i) => (i < n ? x + first(i) : x));
  };
  const accepts = (salt, x) => {
    const signature = model.encode(set, salt, x.slice(n));
    const verdict = keys.publicKey.verify(signature, MESSAGE);
    expect(model.verify(keys.key, signature, MESSAGE)).toBe(verdict);
    return verdict;
  };
  return { ...keys, set, layers, preimage, accepts };
}

/** Adds short vectors of A's kernel to x until its squared norm is exactly `goal`. */
function steer({ set, layers }, start, goal) {
  const { n, k } = set;
  const rows = model.rowsOf(set, layers);
  // ±[R; I]·(2e_j - e_(j+n)), for j in every other block so that their lower parts are apart.
  const moves = range(n * k, (j) => j)
    .filter((j) => Math.floor(j / n) % 2 === 0)
    .flatMap((j) =>
      [1, -1].map((sign) => {
        const upper = Int32Array.from(rows, (row) => sign * (2 * row[j] - row[j + n]));
        return { upper, sign, at: 2 * n + j };
      }),
    );
  const x = Int32Array.from(start);
  const gain = ({ upper, sign, at }) =>
    2 * (dot(upper, x) + sign * (2 * x[at] - x[at + n])) + dot(upper, upper) + 5;
  const apply = ({ upper, sign, at }) => {
    for (let i = 0; i < 2 * n; i++) x[i] += upper[i];
    x[at] += 2 * sign;
    x[at + n] -= sign;
  };
  for (let round = 0; round < 500 && dot(x, x) !== goal; round++) {
    const gap = goal - dot(x, x);
    const gains = Float64Array.from(moves, gain);
    let pair;
    for (let a = 0; a < moves.length && !pair; a++) {
      for (let b = 0; b < (a & ~1) && !pair; b++) {
        const rest = gap - gains[a] - gains[b];
        if (Math.abs(rest) < 1e4 && rest === 2 * dot(moves[a].upper, moves[b].upper)) pair = [a, b];
      }
    }
    const nearest = range(moves.length, (i) => i).sort(
      (a, b) => Math.abs(gap - gains[a]) - Math.abs(gap - gains[b]),
    );
    for (const move of pair ?? [nearest[round % 50]]) apply(moves[move]);
  }
  expect(dot(x, x)).toBe(goal);
  return x;
}

describe.each(['GPV-Ring-128-24', 'GPV-Matrix-128-24'])('%s', (name) => {
  const set = setNamed(name);
  let keys;
  let honest;
  beforeAll(async () => {
    keys = await crafter(name);
    honest = keys.privateKey.sign(MESSAGE);
  });
  const verify = (signature) => keys.publicKey.verify(signature, MESSAGE);

  it('refuses zero bytes, bytes of ones, and the zero vector', () => {
    expect(verify(new Uint8Array(set.size))).toBe(false);
    expect(verify(new Uint8Array(set.size).fill(255))).toBe(false);
    expect(keys.accepts(saltOf(0), new Int32Array(set.m))).toBe(false);
  });

  it('accepts a norm at the bound, and refuses the least one past it', () => {
    const salt = saltOf(1);
    const near = keys.preimage(salt, () => Math.round(set.bound / Math.sqrt(set.n)));
    expect(keys.accepts(salt, steer(keys, near, set.bound ** 2))).toBe(true);
    expect(keys.accepts(salt, steer(keys, near, set.bound ** 2 + 1))).toBe(false);
  });

  it('has one encoding, and refuses every changed bit, padding included', () => {
    expect(verify(honest)).toBe(true);
    expect(model.encode(set, honest.subarray(0, 40), model.decode(set, honest))).toEqual(honest);
    const accepted = range(8 * set.size, (bit) => bit).filter((bit) => {
      const changed = honest.slice();
      changed[bit >> 3] ^= 1 << (bit & 7);
      return verify(changed);
    });
    expect(accepted).toEqual([]);
  });

  it('refuses a last value that has no end, and a changed length', () => {
    const last = honest.findLastIndex((byte) => byte !== 0);
    expect(verify(honest.with(last, honest[last] ^ (1 << Math.log2(honest[last]))))).toBe(false);
    expect(verify(honest.subarray(0, last + 1))).toBe(false);
    expect(verify(Uint8Array.of(...honest, 0))).toBe(false);
  });

  it('judges each signature of a batch by itself', () => {
    const messages = range(19, (i) => `message ${i}`);
    const items = messages.map((message, i) => {
      const signature = keys.privateKey.sign(i % 5 === 1 ? 'another' : message);
      return { message, signature: i % 5 === 3 ? signature.fill(0, 3000) : signature };
    });
    expect(keys.publicKey.verifyBatch(items)).toEqual(range(19, (i) => i % 5 !== 1 && i % 5 !== 3));
  });

  it('salts every signature, and has no deterministic mode', () => {
    expect(keys.privateKey.sign(MESSAGE).subarray(0, 40)).not.toEqual(honest.subarray(0, 40));
    expect(() => keys.privateKey.sign(MESSAGE, { deterministic: true })).toThrow(/deterministic/);
  });
});

it('refuses a sent coordinate that is off by q or 2q', async () => {
  const { set, preimage, accepts } = await crafter('GPV-Ring-512-24');
  const x = preimage(saltOf(1), () => 0).fill(0, 0, set.n);
  expect(accepts(saltOf(1), x)).toBe(true);
  for (const at of [set.n, set.m - 1]) {
    for (const shift of [2 ** 24, -(2 ** 24), 2 ** 25]) {
      expect(accepts(saltOf(1), x.with(at, x[at] + shift))).toBe(false);
    }
  }
});

it('refuses a norm that would be small modulo 2^64', async () => {
  const { set, preimage, accepts } = await crafter('GPV-Ring-512-29');
  const entry = Math.ceil(Math.sqrt((2 ** 64 + set.bound ** 2 / 2) / set.n));
  const salt = saltOf(1);
  const x = preimage(salt, (i) => (i % 2 ? entry : -entry));
  expect(squaredNorm(x) >> 64n).toBe(1n);
  expect(BigInt.asUintN(64, squaredNorm(x))).toBeLessThan(BigInt(set.bound) ** 2n);
  expect(accepts(salt, x)).toBe(false);
});
