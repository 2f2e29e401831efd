// That the benchmark runs and reports all that it should. No figure is judged.
import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { OPERATIONS } from '../../bench/record.ts';
import { canBuild, hostBackend } from '../backends/support.js';
import { chromium } from '../support/browser.js';
import { describeNeeding, projectRoot } from '../support/needs.js';

const bench = (args, env) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'bench/main.ts', ...args], {
    cwd: projectRoot,
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });

it('runs the rest without a C compiler, and says so', () => {
  const { status, stdout } = bench(['--quick', 'GLP-I'], { LATTICE_CC: 'no-such-compiler' });
  expect(status).toBe(0);
  expect(stdout).toMatch(/GLP-I +\| +[\d.]+ µs/);
  expect(stdout).toMatch(/wasm scalar/);
  expect(stdout).toMatch(/native scalar build was left out: it needs a C compiler/);
});

it("prints a paper's results beside ours, and copes with a set that no paper has", () => {
  const { status, stdout } = bench(['--quick', '--papers', 'ring-TESLA-I', 'GLP-1024'], {
    LATTICE_CC: 'no-such-compiler',
  });
  expect(status).toBe(0);
  // Seven standard errors each way.
  expect(stdout).toMatch(/ring-TESLA-I +\| +0\.(2[4-9]|3[0-3])\d ±0\.\d+ \| +0\.23 \|/);
  expect(stdout).toMatch(/GLP-1024 +\| ours/);
});

it('times a composite set beside its halves', () => {
  const { status, stdout } = bench(['--quick', 'mldsa44-ecdsa'], {
    LATTICE_CC: 'no-such-compiler',
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(/Halves, verify.*MLDSA44-ECDSA-P256-SHA256( +\| +[\d.]+ [µm]s){5}/s);
});

it('times only the calls that were chosen, and says that it has no cargo', () => {
  const args = [
    '--quick',
    '--json',
    '--only',
    'node,native',
    '--calls',
    'verifyBatch',
    'ML-DSA-44',
  ];
  const { sets, notes } = JSON.parse(bench(args, { LATTICE_CARGO: 'no-such-cargo' }).stdout);
  const { 'wasm-simd': ours, ...others } = sets['ML-DSA-44'].timings;
  expect([Object.keys(ours), others]).toEqual([['verify', 'verifyBatch', 'verifyBytes'], {}]);
  expect(notes.join()).toMatch(/native code was left out: it needs cargo/);
});

it('says what it lacks to count instructions', () => {
  const { status, stderr } = bench(['--counts', 'GLP-I'], { LATTICE_CC: 'no-such-compiler' });
  expect(status).toBe(2);
  expect(stderr).toMatch(/No instructions were counted: that needs/);
});

it.each([
  [['sphincs'], /No set matches "sphincs".*GLP-1024/],
  [['--papers', '--record'], /--papers does not go with --record/],
  [['--counts', 'GPV-Matrix-1024'], /only with --slow/],
  [['--only', 'native,gpu'], /No group is named "gpu".*native/],
  [['--calls', 'open'], /No call is named "open".*verifyBatch/],
  [['--only', 'pool', '--record'], /--only does not go with --record/],
  [['--record', 'GLP-I'], /name none/],
  [['--fast'], /Unknown option '--fast'/],
])('refuses %j', (args, message) => {
  const { status, stderr } = bench(args);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
});

describeNeeding([canBuild(hostBackend), chromium], 'with a compiler and Chromium', () => {
  it('times every build and interface', () => {
    // Signing thousands of files and hashing large ones would take half a minute.
    const calls = Object.keys(OPERATIONS).filter((call) => !/signFiles|LargeFiles/.test(call));
    const args = ['--quick', '--interfaces', '--json', '--calls', calls.join(), 'GLP-1024'];
    const absent = { LATTICE_FIREFOX: 'no-such-browser', LATTICE_WEBKIT: 'no-such-browser' };
    const { status, stdout, stderr } = bench(args, absent);
    expect(status, stderr).toBe(0);
    const { sets, notes } = JSON.parse(stdout);
    const { timings, profiles, starts, bundleBytes } = sets['GLP-1024'];
    const builds = ['wasm-simd', 'wasm-scalar', 'native-scalar', `native-${hostBackend}`];
    for (const subject of [...builds, 'stream', 'pool', 'one-thread', 'chromium']) {
      const { sign, verify } = timings[subject];
      expect(Math.min(sign.seconds, verify.seconds), subject).toBeGreaterThan(0);
    }
    const further = {
      'wasm-simd': [
        'signPresigned',
        'signAndRefill',
        'verifyPem',
        'verifyLong',
        'verifyBatchBytes',
      ],
      pool: ['signInFlight', 'verifyInFlight', 'verifyBatchBytes'],
      cli: ['verify', 'verifyFiles'],
      sha256sum: ['verifyFiles'],
    };
    for (const [subject, calls] of Object.entries(further)) {
      for (const call of calls) expect(timings[subject][call].seconds, call).toBeGreaterThan(0);
    }
    // The wasm has kept its functions' names.
    expect(Object.keys(profiles.sign)).toEqual(expect.arrayContaining(['hash', 'transform']));
    expect(starts.map(({ host }) => host)).toEqual(['node', 'chromium']);
    expect(bundleBytes).toBeGreaterThan(5000);
    expect(notes.join()).toMatch(/firefox was left out.*webkit was left out/);
  });
});
