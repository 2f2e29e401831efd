import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { buildNative, SANITIZE } from '../../scripts/native.ts';
import { nativeAnswer } from '../known-answers/answers.ts';
import { describeNeeding } from '../support/needs.js';
import { canBuild, hostBackend, others, sets } from './support.js';

describeNeeding([canBuild(hostBackend)], 'under ASan and UBSan, with bounds asserted', () => {
  it.each(others)('$set runs clean', async (set) => {
    expect(await nativeAnswer(set, hostBackend, set.quick, SANITIZE)).toBe(set.quick.sha256);
  });

  it.each([
    ['overrun', /AddressSanitizer: global-buffer-overflow/],
    ['overflow', /signed integer overflow/],
    ['bound', /Assertion/],
  ])('a planted %s is caught', async (fault, report) => {
    const options = { flags: SANITIZE, main: ['test/backends/planted.c'] };
    const { path } = await buildNative(sets[0].module, hostBackend, options);
    const { status, stderr } = spawnSync(path, [fault], { encoding: 'utf8' });
    expect(status).not.toBe(0);
    expect(stderr).toMatch(report);
  });
});
