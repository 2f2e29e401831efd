// Given the same salt, the specification's signer makes the very same signature.
import { expect, it } from 'vitest';
import { SETS } from './model.js';
import { prepare, sign } from './signer.js';
import { bytesFor, instanceOf, makeKey, signWithSalt } from './support.js';

function signers(set, label = set.name) {
  const binding = instanceOf(set);
  const key = makeKey(set, binding, label);
  const [prepared, counts] = [prepare(key), { ties: 0, attempts: 0 }];
  const ours = (i) => signWithSalt(binding, bytesFor(i, 40), `message ${i}`);
  const model = (i) => sign(set, key.raw, prepared, bytesFor(i, 40), `message ${i}`, counts);
  return { ours, model, prepared, counts };
}

it.each(SETS)('$name signs as the model does', (set) => {
  const { ours, model } = signers(set);
  for (let i = 0; i < 5; i++) expect(ours(i).signature).toEqual(model(i));
});

it('agrees where a Bernoulli draw needs more bits', () => {
  const { ours, model, counts } = signers(SETS[0]);
  for (let i = 0; counts.ties < 3; i++) expect(ours(i).signature).toEqual(model(i));
});

it('agrees where a signature does not fit its padding, and is sampled again', () => {
  const { ours, model, counts } = signers(SETS[3]);
  let i = 0;
  while (ours(i).attempts === 1) i++;
  expect(ours(i).signature).toEqual(model(i));
  expect(counts.attempts).toBe(2);
  // The unpadded set has room for the first attempt, but that would be a second signature of the point.
  const { signature } = signers(SETS[1], SETS[3].name).ours(i);
  expect(signature).toEqual(ours(i).signature.subarray(0, signature.length));
});

it('would notice a tree whose root is 1% off', () => {
  const { ours, model, prepared } = signers(SETS[0]);
  prepared.tree.value = prepared.tree.value.map((value) => value.map((x) => 1.01 * x));
  expect(ours(0).signature).not.toEqual(model(0));
});
