import { describe, expect, it } from 'vitest';
import { places } from '../../scripts/modules.ts';
import { storedAnswers, wasmAnswer } from '../known-answers/answers.ts';
import { others, sets } from './support.js';

it('has a different known answer for every set, and none besides', () => {
  expect(Object.keys(storedAnswers())).toEqual(places.map(({ set }) => set));
  expect(new Set(sets.map(({ quick }) => quick.sha256)).size).toBe(sets.length);
});

describe('wasm SIMD128 gives the known answer', () => {
  it.each(sets)('$set', async (set) => {
    const known = set.full ?? set.quick;
    expect(await wasmAnswer(set, 'simd', known)).toBe(known.sha256);
  });
});

describe('wasm scalar gives the known answer', () => {
  it.each(others)('$set', async (set) => {
    expect(await wasmAnswer(set, 'scalar', set.full)).toBe(set.full.sha256);
  });
});
