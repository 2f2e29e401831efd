import { expect, it } from 'vitest';
import { estimate } from '../../sets/estimate/command.ts';
import { glp } from '../../sets/families/glp.ts';
import { gpv } from '../../sets/families/gpv.ts';
import { baiGalbraith, ringTesla } from '../../sets/families/tesla.ts';
import { derive } from '../../sets/record.ts';
import { RECORDS } from '../../sets/records.ts';
import { projectRoot } from '../support/needs.js';
import { run } from '../support/process.js';
import { failure } from '../support/sets.js';

const command = (...args) =>
  run('npm', ['run', '--silent', 'estimate', '--', ...args], { cwd: projectRoot });

it('prints every set as JSON', async () => {
  const byName = JSON.parse(await command('--json'));
  expect(Object.keys(byName)).toEqual(RECORDS.map(({ name }) => name));
  expect(byName['GLP-I']).toMatchObject({ coreSvpBits: 41, attack: 'primal', blockSize: 142 });
});

it('fails with the reason, and prints nothing else', async () => {
  expect(await failure(() => command('GLP-III'))).toMatchObject({
    stdout: '',
    stderr: expect.stringMatching(/^There is no set GLP-III\. There are: GLP-1024, .*\n$/),
  });
});

it('prints a row for each set that is named', () => {
  const rows = estimate(['GPV-Ring-512-24', 'ml-dsa-65']).match(/^\| (?!Set|-).*/gm);
  expect(rows).toEqual([
    expect.stringMatching(/GPV-Ring-512-24 +\| 50 +\| forgery /),
    expect.stringMatching(/ML-DSA-65 +\| 182 +\| primal .*\(622\)\*/),
  ]);
});

it.each([
  ['--paper', /Unknown option '--paper'/],
  ['--papers --json', /--papers does not go with --json/],
  ['--papers GLP-I', /--papers does not go with GLP-I/],
  ['--find glp --bits 80 --json', /--find does not go with --json/],
  ['--find glp --bits 80 GLP-I', /--find does not go with GLP-I/],
  ['--find glp --bits 80 --bits 90', /--bits is given twice/],
  ['--find glp', /needs a strength/],
  ['--find', /argument missing/],
  ['--bits 80', /--bits needs --find/],
  ['--find falcon --bits 80', /one of glp\|bai-galbraith\|ring-tesla\|gpv, not "falcon"/],
  ...['0', '80.5', '1e2', '257', 'many'].map((bits) => [
    `--find gpv --bits ${bits}`,
    /whole number from 1 to 256/,
  ]),
  ['--find glp --bits 127', /No GLP set .* 127 bits within the kernels' limits/],
])('refuses %s', (line, reason) => {
  expect(() => estimate(line.split(' '))).toThrow(reason);
});

it.each([
  ['glp', 126],
  ['bai-galbraith', 60],
  ['ring-tesla', 128],
  ['gpv', 128],
])('finds a %s record of %i bits, and states its figures', (scheme, bits) => {
  const text = estimate(['--find', scheme, '--bits', `${bits}`]);
  const families = { glp, gpv, baiGalbraith, ringTesla };
  const [record] = Function(
    ...Object.keys(families),
    `return [${text}]`,
  )(...Object.values(families));
  const { security, sizes, acceptance, challengeBits = bits } = derive(record, RECORDS);
  expect(security.coreSvpBits).toBeGreaterThanOrEqual(bits);
  expect(challengeBits).toBeGreaterThanOrEqual(bits);
  for (const figure of [security.coreSvpBits, ...Object.values(sizes), acceptance.toPrecision(2)]) {
    expect(text).toContain(` ${figure}`);
  }
});

it('finds the least k that reaches the strength', () => {
  const [, k] = /n: 1024, k: (\d+)/.exec(estimate(['--find', 'gpv', '--bits', '137']));
  expect(k).toBe('27'); // GPV-Ring-1024-27 has just 137 bits
});
