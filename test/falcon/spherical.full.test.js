// A signer with a wrong tree still verifies, and leaks its basis. So measure signatures along the
// basis's Gram–Schmidt vectors, which are found here from the 2n × 2n matrix and no tree.
import { beforeAll, describe, expect, it } from 'vitest';
import { JOB_IMPORT_PRIVATE } from '../../ts/generated/abi.ts';
import { range, SETS, solve } from './model.js';
import { bytesFor, instanceOf, makeKey, signWithSalt } from './support.js';

/** Scores are standard normal if signatures are spherical. One in 10^8 goes past this. */
const LIMIT = 5.75;

function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}
const sum = (values) => values.reduce((a, b) => a + b);

/** Of the rows x^j·(g, −f) and then x^j·(G, −F), with j in bit-reversed order. */
function gramSchmidt({ n, logN }, { f, g, F, G }) {
  const reversed = (i) => parseInt([...i.toString(2).padStart(logN, '0')].reverse().join(''), 2);
  const turned = (a, j, sign) => range(n, (i) => sign * (i < j ? -a[n + i - j] : a[i - j]));
  const rowsOf = (a, b) =>
    range(n, (i) => Float64Array.of(...turned(a, reversed(i), 1), ...turned(b, reversed(i), -1)));
  const [units, squares] = [[], []];
  for (const row of [...rowsOf(g, f), ...rowsOf(G, F)]) {
    for (const unit of units) {
      const along = dot(row, unit);
      for (let i = 0; i < row.length; i++) row[i] -= along * unit[i];
    }
    const square = dot(row, row);
    squares.push(square);
    units.push(row.map((x) => x / Math.sqrt(square)));
  }
  return { units, squares };
}

describe.each([
  { ...SETS[0], count: 1000 },
  { ...SETS[1], count: 400 },
])('$name', (set) => {
  const { n, count } = set;
  let binding, key, basis;
  beforeAll(() => {
    binding = instanceOf(set);
    key = makeKey(set, binding, 'spherical');
    basis = gramSchmidt(set, key);
  });

  /** The names of the scores that are out, after `alter(tree)`. */
  function failing(alter) {
    const { encodedPrivate, privateKey } = binding.layout;
    encodedPrivate.set(key.raw);
    binding.run(JOB_IMPORT_PRIVATE);
    const size = n * (set.logN + 2); // TREE_SIZE; the tree comes last
    alter(
      new Float64Array(
        privateKey.buffer,
        privateKey.byteOffset + privateKey.length - 8 * size,
        size,
      ),
    );
    const [firsts, seconds] = [new Float64Array(2 * n), new Float64Array(2 * n)];
    for (let i = 0; i < count; i++) {
      const { signature } = signWithSalt(binding, bytesFor(i, 40), '');
      const s = Float64Array.from(solve(set, key.h, signature, ''), (x) => x / set.sigma);
      basis.units.forEach((unit, j) => {
        const x = dot(s, unit);
        firsts[j] += x / Math.sqrt(count);
        seconds[j] += (x * x - 1) / Math.sqrt(2 * count);
      });
    }
    const weighted = (weights) => dot(weights, seconds) / Math.sqrt(dot(weights, weights));
    const scatter = (scores) => (dot(scores, scores) - 2 * n) / Math.sqrt(4 * n);
    const mean = sum(basis.squares) / (2 * n);
    const scores = {
      means: scatter(firsts),
      variances: scatter(seconds),
      width: weighted(range(2 * n, () => 1)),
      byLength: weighted(basis.squares.map((square) => square - mean)),
      byHalf: weighted(range(2 * n, (j) => (j < n ? 1 : -1))),
    };
    return Object.keys(scores).filter((name) => !(Math.abs(scores[name]) < LIMIT));
  }

  it('is spherical along every Gram–Schmidt vector', () => {
    expect(failing(() => {})).toEqual([]);
  });

  if (n > 512) return;

  /** The places of the leaves, in a tree for polynomials of m coefficients. */
  const treeSize = (m) => m * (Math.log2(m) + 2);
  const leaves = (m, at = 0) =>
    m === 1 ? [at] : [...leaves(m / 2, at + m), ...leaves(m / 2, at + m + treeSize(m / 2))];

  it('fails when the leaves are a quarter of the way to being all alike', () => {
    const flatten = (tree) => {
      const mean = sum(leaves(n).map((at) => tree[at])) / n;
      for (const at of leaves(n)) tree[at] += (mean - tree[at]) / 4;
    };
    expect(failing(flatten)).toContain('byLength');
  });

  it('fails when the root of the tree is 5% off', () => {
    const shrink = (tree) => {
      for (let i = 0; i < n; i++) tree[i] *= 0.95;
    };
    expect(failing(shrink)).toContain('byHalf');
  });
});
