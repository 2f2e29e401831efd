// A short, seeded run of the fuzzer's checks. fuzz/run.js is the long, coverage-guided one.
import { DER } from '@noble/curves/abstract/der.js';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { countOf, parseBer, parseDer } from '../../ts/key-files/asn1.ts';
import { fuzz } from './fuzz/target.js';
import { corpus, tlv } from './samples.js';

const samples = corpus();
const RUN = { seed: 9881, numRuns: 3000 };

const splice = (bytes, [at, removed, inserted]) => {
  const start = at % (bytes.length + 1);
  return Buffer.concat([bytes.subarray(0, start), inserted, bytes.subarray(start + removed)]);
};
const splices = fc.tuple(fc.nat(), fc.nat(3), fc.uint8Array({ maxLength: 3 }));

/** Edits one element and mends the lengths around it, so that the edit reaches the inner checks. */
function editElement({ tag, content, members }, path, edit) {
  if (path.length === 0 || members.length === 0) return edit(tag, content);
  const parts = members.map((member, index) =>
    index === path[0] % members.length
      ? editElement(member, path.slice(1), edit)
      : tlv(member.tag, member.content),
  );
  return tlv(tag, ...parts);
}

const edits = fc.oneof(
  splices.map((change) => (tag, content) => tlv(tag, splice(content, change))),
  fc.nat(255).map((tag) => (_, content) => tlv(tag, content)),
  fc.nat(2).map((n) => (tag, content) => Buffer.concat(Array(n).fill(tlv(tag, content)))),
);

async function expectBothOutcomes(inputs) {
  const outcomes = new Set();
  const property = fc.asyncProperty(inputs, async (input) => void outcomes.add(await fuzz(input)));
  await fc.assert(property, RUN);
  expect(outcomes).toEqual(new Set([true, false]));
}

it('opens every sample', async () => {
  for (const sample of samples) expect(await fuzz(sample)).toBe(true);
});

it('holds with bytes changed, added and removed', () =>
  expectBothOutcomes(
    fc
      .tuple(fc.constantFrom(...samples), fc.array(splices, { minLength: 1, maxLength: 3 }))
      .map(([sample, changes]) => changes.reduce(splice, sample)),
  ));

it('holds with ASN.1 elements changed, doubled and removed', () => {
  const trees = samples
    .filter((bytes) => bytes[0] === 0x30)
    .map((bytes) => parseBer(Uint8Array.from(bytes)));
  return expectBothOutcomes(
    fc
      .tuple(fc.nat(trees.length - 1), fc.array(fc.nat(9), { maxLength: 6 }), edits)
      .map(([index, path, edit]) => Buffer.from(editElement(trees[index], path, edit))),
  );
});

it('takes as DER exactly the lengths and counts that @noble/curves does', () => {
  const orNothing = (read) => {
    try {
      return read();
    } catch {
      return undefined;
    }
  };
  const digits = fc.array(fc.constantFrom(0, 1, 2, 0x7f, 0x80, 0x81, 0x82, 0x83, 0xff), {
    maxLength: 4,
  });
  const sizes = fc.constantFrom(0, 1, 2, 0x7f, 0x80, 0x81, 0xff, 0x100, 0x101);
  const taken = new Set();
  const property = fc.property(digits, sizes, (head, size) => {
    const der = Uint8Array.from([0x04, ...head, ...Array(size).fill(9)]);
    const theirs = orNothing(() => DER._tlv.decode(0x04, der));
    const wanted = theirs?.l.length === 0 ? theirs.v.length : undefined;
    expect(orNothing(() => parseDer(der).content.length)).toBe(wanted);
    taken.add(wanted);
    const count =
      head.length > 0 ? orNothing(() => Number(DER._int.decode(Uint8Array.from(head)))) : undefined;
    expect(orNothing(() => countOf(parseDer(tlv(0x02, head))))).toBe(count);
  });
  fc.assert(property, {
    ...RUN,
    examples: [
      [[0x81, 0x80], 0x80],
      [[0x81, 0x7f], 0x7f],
      [[0x82, 0, 0x80], 0x80],
      [[0x82, 1, 0], 0x100],
    ],
  });
  expect([...taken]).toEqual(expect.arrayContaining([0, 0x7f, 0x80, 0x100]));
});
