import { expect, it } from 'vitest';
import { nativeAnswer } from '../known-answers/answers.ts';
import { describeNeeding } from '../support/needs.js';
import { canBuild, others, sets } from './support.js';

describeNeeding([canBuild('scalar')], 'native scalar gives the known answer', () => {
  it.each(others)('$set', async (set) => {
    expect(await nativeAnswer(set, 'scalar', set.full)).toBe(set.full.sha256);
  });
});

describeNeeding([canBuild('avx2')], 'native AVX2 gives the known answer', () => {
  it.each(sets)('$set', async (set) => {
    const known = set.full ?? set.quick;
    expect(await nativeAnswer(set, 'avx2', known)).toBe(known.sha256);
  });
});

describeNeeding([canBuild('neon')], 'NEON gives the known answer', () => {
  it.each(others)('$set', async (set) => {
    // Emulation is slow: the other sets, but for GPV, make their long runs in the long tests.
    const known = /^(GLP-1024|ring-TESLA-1024|ML-DSA-44)$/.test(set.set) ? set.full : set.quick;
    expect(await nativeAnswer(set, 'neon', known)).toBe(known.sha256);
  });
});
