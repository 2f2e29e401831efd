// What the other files here leave out for its time.
import { describe, expect, it } from 'vitest';
import { SANITIZE } from '../../scripts/native.ts';
import { isHuge } from '../constant-time/shipped.js';
import { nativeAnswer, wasmAnswer } from '../known-answers/answers.ts';
import { describeNeeding } from '../support/needs.js';
import { canBuild, hostBackend, largest, others, sets } from './support.js';

// Sets of one n differ only in k, so the one with the largest k stands for its slow neighbours.
const sample = (list) => list.filter(({ set }) => !isHuge(set) || set.endsWith('-30'));

describe('wasm scalar gives the known answer', () => {
  it.each(sample(largest))('$set', async (set) => {
    expect(await wasmAnswer(set, 'scalar', set.quick)).toBe(set.quick.sha256);
  });
});

for (const [title, backend, list, flags] of [
  ['native scalar', 'scalar', sample(largest)],
  ['NEON', 'neon', sample(sets).filter(({ set }) => !set.startsWith('GPV-Matrix-1024'))],
  ['the sanitized vector build', hostBackend, sample(sets), SANITIZE],
]) {
  describeNeeding([canBuild(backend)], `${title} gives the known answer`, () => {
    it.each(list)('$set', async (set) => {
      const known = set.full ?? set.quick;
      expect(await nativeAnswer(set, backend, known, flags)).toBe(known.sha256);
    });
  });
}

describeNeeding([canBuild('scalar')], 'the sanitized scalar build gives the known answer', () => {
  it.each(others)('$set', async (set) => {
    expect(await nativeAnswer(set, 'scalar', set.quick, SANITIZE)).toBe(set.quick.sha256);
  });
});
