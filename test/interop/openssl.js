import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { PASSPHRASE } from '../key-files/samples.js';
import { tool } from '../support/needs.js';

export const openssl = tool('openssl', {
  accept: (path) =>
    `${spawnSync(path, ['list', '-signature-algorithms']).stdout}`.includes('ML-DSA'),
  label: 'OpenSSL 3.5 or later',
});

/** Runs OpenSSL in a workspace, with the passphrase in `env:PASS`, and expects it to succeed. */
export const opensslIn = (space) => (args) => {
  const result = space.exec(openssl.path, args, { env: { PASS: PASSPHRASE } });
  expect(result, result.err).toMatchObject({ status: 0 });
  return result;
};
