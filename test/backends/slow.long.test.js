// What the other files here leave out for its time.
import { describe, expect, it } from 'vitest';
import { SANITIZE } from '../../scripts/native.ts';
import { nativeAnswer, wasmAnswer } from '../known-answers/answers.ts';
import { describeNeeding } from '../support/needs.js';
import { canBuild, hostBackend, largest, others, sets } from './support.js';

describe('wasm scalar gives the known answer', () => {
  it.each(largest)('$set', async (set) => {
    expect(await wasmAnswer(set, 'scalar', set.quick)).toBe(set.quick.sha256);
  });
});

for (const [title, backend, list, flags] of [
  ['native scalar', 'scalar', largest],
  ['NEON', 'neon', sets],
  ['the sanitized vector build', hostBackend, sets, SANITIZE],
  ['the sanitized scalar build', 'scalar', others, SANITIZE],
]) {
  describeNeeding([canBuild(backend)], `${title} gives the known answer`, () => {
    it.each(list)('$set', async (set) => {
      const known = set.full ?? set.quick;
      expect(await nativeAnswer(set, backend, known, flags)).toBe(known.sha256);
    });
  });
}
