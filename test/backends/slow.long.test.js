// What the other files here leave out for its time.
import { describe, expect, it } from 'vitest';
import { SANITIZE } from '../../scripts/native.ts';
import { nativeAnswer, wasmAnswer } from '../known-answers/answers.ts';
import { describeNeeding } from '../support/needs.js';
import { canBuild, hostBackend, largest, others } from './support.js';

// An n that is no power of two, the largest k, and the statistical form. The other large sets
// differ from these only in their sizes, and at n = 1024 a key takes minutes.
const large = largest.filter(({ set }) => /-(384-29|512-30|Stat-256-24)$/.test(set));

// More runs meet rarer rejections, which GPV does not have.
const rejecting = others.filter(({ set }) => !set.startsWith('GPV'));

describe('wasm scalar gives the known answer', () => {
  it.each(large)('$set', async (set) => {
    expect(await wasmAnswer(set, 'scalar', set.quick)).toBe(set.quick.sha256);
  });
});

for (const [title, backend, list, level, flags] of [
  ['native scalar', 'scalar', large, 'quick'],
  ['NEON', 'neon', large, 'quick'],
  ['NEON, at length,', 'neon', rejecting, 'full'],
  ['the sanitized vector build', hostBackend, large, 'quick', SANITIZE],
  ['the sanitized vector build, at length,', hostBackend, rejecting, 'full', SANITIZE],
  ['the sanitized scalar build', 'scalar', others, 'quick', SANITIZE],
]) {
  describeNeeding([canBuild(backend)], `${title} gives the known answer`, () => {
    it.each(list)('$set', async (set) => {
      expect(await nativeAnswer(set, backend, set[level], flags)).toBe(set[level].sha256);
    });
  });
}
