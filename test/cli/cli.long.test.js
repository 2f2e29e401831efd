import { expect, it } from 'vitest';
import { workspace } from './command.js';

it('signs and verifies with GPV-Matrix-1024-27, whose public key file has 129 MB', () => {
  const { run, write } = workspace({ a: 'first' });
  for (const args of [
    'keygen --scheme GPV-Matrix-1024-27 --out key.pem',
    'pubkey key.pem --out key.pub',
    'sign --key key.pem a',
    'sign --key key.pem a',
    'verify --key key.pub a',
  ]) {
    expect(run(args)).toMatchObject({ status: 0, err: '' });
  }
  write('a', 'changed');
  expect(run('verify --key key.pub a').status).toBe(1);
});
